#pragma once

#include <cstddef>
#include <span>

#include "arena/poison.hpp"

namespace takt::detail {

/// Free memory of any size, in which neighbours merge. It needs no memory of its own: each range starts with
/// its node of a treap. The treap is ordered by address, and a node knows the largest range below it, so
/// every call takes logarithmic time.
class FreeRanges {
  struct Node {
    std::byte* left;
    std::byte* right;
    std::size_t size;
    std::size_t largest;
  };

 public:
  using Range = std::span<std::byte>;

  /// The bytes at the start of a range that hold its node. No range is smaller.
  static constexpr std::size_t head_size = 32;
  static_assert(sizeof(Node) <= head_size);

  [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }
  [[nodiscard]] std::size_t largest() const noexcept { return largest_in(root_); }

  /// Takes out the ranges that touch `range`, and gives it with them.
  [[nodiscard]] Range absorb_neighbours(Range range) noexcept;

  /// The range must touch no other.
  void add(Range range) noexcept;

  /// Takes out the lowest range of at least `size` bytes. There must be one.
  [[nodiscard]] Range take_first_fit(std::size_t size) noexcept;

  /// Calls `visit` with each range of at least `size` bytes, lowest first.
  template <class Visit>
  void for_each(std::size_t size, const Visit& visit) const {
    walk(root_, size, visit);
  }

  /// Fails unless the tree is in order.
  void validate() const;

 private:
  static std::size_t largest_in(const std::byte* tree) noexcept {
    return tree ? read_free<Node>(tree).largest : 0;
  }

  template <class Visit>
  static void walk(std::byte* tree, std::size_t size, const Visit& visit) {
    if (!tree || largest_in(tree) < size) return;
    const auto node = read_free<Node>(tree);
    walk(node.left, size, visit);
    if (node.size >= size) visit(Range{tree, node.size});
    walk(node.right, size, visit);
  }

  struct Halves {
    std::byte* below;
    std::byte* rest;
  };
  static std::byte* store(std::byte* place, Node node) noexcept;
  static Halves split(std::byte* tree, const std::byte* address) noexcept;
  static std::byte* join(std::byte* low, std::byte* high) noexcept;
  void remove(Range range) noexcept;

  std::byte* root_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace takt::detail
