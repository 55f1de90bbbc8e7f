#pragma once

#include <utility>

namespace takt::detail {

template <class T>
class Heap;

/// Lets an object be in one `Heap`. A copy is in none.
class HeapNode {
 public:
  HeapNode() = default;
  HeapNode(const HeapNode& /*other*/) noexcept {}
  HeapNode& operator=(const HeapNode&) = delete;
  ~HeapNode() = default;

  [[nodiscard]] bool in_heap() const noexcept { return place_ != nullptr; }

 private:
  template <class>
  friend class Heap;

  HeapNode* child_ = nullptr;
  HeapNode* sibling_ = nullptr;
  HeapNode** place_ = nullptr;  // the pointer that points here
};

/// An intrusive pairing heap, ordered by `T::goes_before`. No call allocates or recurses, and each takes
/// logarithmic time on average. An item must be removed before it dies, unless the heap has died first.
template <class T>
class Heap {
 public:
  Heap() = default;
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap() = default;

  [[nodiscard]] T* first() const noexcept { return static_cast<T*>(root_); }

  void push(T& item) noexcept { attach(root_, meld(root_, &item)); }

  /// Does nothing to an item that is not in it.
  void remove(T& item) noexcept {
    HeapNode& node = item;
    if (!node.in_heap()) return;
    attach(*std::exchange(node.place_, nullptr), std::exchange(node.sibling_, nullptr));
    attach(root_, meld(root_, meld_all(std::exchange(node.child_, nullptr))));
  }

 private:
  static void attach(HeapNode*& place, HeapNode* node) noexcept {
    place = node;
    if (node) node->place_ = &place;
  }

  // Both are roots with no siblings, or null.
  static HeapNode* meld(HeapNode* a, HeapNode* b) noexcept {
    if (!a || !b) return a ? a : b;
    if (static_cast<T*>(b)->goes_before(*static_cast<T*>(a))) std::swap(a, b);
    attach(b->sibling_, a->child_);
    attach(a->child_, b);
    return a;
  }

  // In pairs from the left, and then all from the right.
  static HeapNode* meld_all(HeapNode* siblings) noexcept {
    const auto take = [](HeapNode*& list) {
      return list ? std::exchange(list, std::exchange(list->sibling_, nullptr)) : nullptr;
    };
    HeapNode* pairs = nullptr;
    while (HeapNode* first = take(siblings)) {
      HeapNode* pair = meld(first, take(siblings));
      pair->sibling_ = std::exchange(pairs, pair);
    }
    HeapNode* all = nullptr;
    while (HeapNode* pair = take(pairs)) all = meld(pair, all);
    return all;
  }

  HeapNode* root_ = nullptr;
};

}  // namespace takt::detail
