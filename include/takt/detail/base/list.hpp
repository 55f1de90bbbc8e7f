#pragma once

#include <utility>

namespace takt::detail {

template <class T, class Tag>
class List;

/// Makes an object a member of at most one `List` with the same tag. It leaves when destroyed.
template <class Tag>
class Link {
 public:
  Link() = default;
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() { unlink(); }

  [[nodiscard]] bool linked() const noexcept { return place_ != nullptr; }

  void unlink() noexcept {
    if (!place_) return;
    *place_ = next_;
    if (next_) next_->place_ = place_;
    next_ = nullptr;
    place_ = nullptr;
  }

  void link_after(Link& other) noexcept {
    unlink();
    link_at(other.next_);
  }

 private:
  template <class, class>
  friend class List;

// g++ sees a local being linked, and not that its destructor unlinks it.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif
  void link_at(Link*& place) noexcept {
    next_ = place;
    if (next_) next_->place_ = &next_;
    place_ = &place;
    place = this;
  }
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic pop
#endif

  Link* next_ = nullptr;
  Link** place_ = nullptr;  // the pointer that points here
};

/// An intrusive list, newest first, one pointer in size. No operation allocates.
template <class T, class Tag = T>
class List {
 public:
  struct Iterator {
    T* item;
    T& operator*() const noexcept { return *item; }
    void operator++() noexcept { item = next(*item); }
    bool operator==(const Iterator&) const = default;
  };

  List() = default;
  List(const List&) = delete;
  List& operator=(const List&) = delete;
  ~List() { clear(); }

  [[nodiscard]] bool empty() const noexcept { return head_ == nullptr; }
  [[nodiscard]] T* front() const noexcept { return static_cast<T*>(head_); }
  [[nodiscard]] static T* next(const T& item) noexcept {
    return static_cast<T*>(static_cast<const Link<Tag>&>(item).next_);
  }
  [[nodiscard]] Iterator begin() const noexcept { return {front()}; }
  [[nodiscard]] Iterator end() const noexcept { return {nullptr}; }

  /// Takes the item from whichever list holds it.
  void push(T& item) noexcept {
    static_cast<Link<Tag>&>(item).unlink();
    push_unlinked(item);
  }
  void push_unlinked(T& item) noexcept { static_cast<Link<Tag>&>(item).link_at(head_); }

  T* pop() noexcept {
    T* item = front();
    if (item) head_->unlink();
    return item;
  }

  /// Takes over all items of `other`, in their order. This list must be empty.
  void take(List& other) noexcept {
    head_ = other.head_;
    other.head_ = nullptr;
    if (head_) head_->place_ = &head_;
  }

  /// Takes out each item, and gives it to `fn`, which must not touch the list or its other items.
  template <class Fn>
  void drain(Fn fn) noexcept {
    for (Link<Tag>* link = std::exchange(head_, nullptr); link;) {
      link->place_ = nullptr;
      fn(*static_cast<T*>(std::exchange(link, std::exchange(link->next_, nullptr))));
    }
  }

  /// For validation: whether each link points back to the one before.
  [[nodiscard]] bool is_whole() const noexcept {
    for (Link<Tag>* const* place = &head_; *place; place = &(*place)->next_)
      if ((*place)->place_ != place) return false;
    return true;
  }

  void clear() noexcept {
    while (head_) head_->unlink();
  }

 private:
  Link<Tag>* head_ = nullptr;
};

}  // namespace takt::detail
