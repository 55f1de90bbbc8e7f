#include "arena/free_ranges.hpp"

#include <algorithm>
#include <cassert>
#include <cstdint>

#include "base/invariant.hpp"
#include "takt/detail/base/mix.hpp"

namespace takt::detail {
namespace {

// It shapes only the tree. Which range serves a request does not depend on it.
std::uint64_t priority_of(const std::byte* node) noexcept {
  std::uint64_t state = reinterpret_cast<std::uintptr_t>(node);
  return split_mix(state);
}

}  // namespace

std::byte* FreeRanges::store(std::byte* place, Node node) noexcept {
  node.largest = std::max({node.size, largest_in(node.left), largest_in(node.right)});
  write_free(place, node);
  return place;
}

FreeRanges::Halves FreeRanges::split(std::byte* tree, const std::byte* address) noexcept {
  if (!tree) return {};
  auto node = read_free<Node>(tree);
  if (tree < address) {
    const Halves halves = split(node.right, address);
    node.right = halves.below;
    return {store(tree, node), halves.rest};
  }
  const Halves halves = split(node.left, address);
  node.left = halves.rest;
  return {halves.below, store(tree, node)};
}

std::byte* FreeRanges::join(std::byte* low, std::byte* high) noexcept {
  if (!low || !high) return low ? low : high;
  std::byte* top = priority_of(low) > priority_of(high) ? low : high;
  auto node = read_free<Node>(top);
  if (top == low) {
    node.right = join(node.right, high);
  } else {
    node.left = join(low, node.left);
  }
  return store(top, node);
}

void FreeRanges::add(Range range) noexcept {
  assert(range.size() >= head_size);
  const Halves halves = split(root_, range.data());
  root_ = join(join(halves.below, store(range.data(), {nullptr, nullptr, range.size(), 0})), halves.rest);
  bytes_ += range.size();
}

void FreeRanges::remove(Range range) noexcept {
  const Halves halves = split(root_, range.data());
  root_ = join(halves.below, split(halves.rest, range.data() + 1).rest);
  bytes_ -= range.size();
}

FreeRanges::Range FreeRanges::absorb_neighbours(Range range) noexcept {
  Range below;
  Range above;
  for (std::byte* tree = root_; tree;) {
    const auto node = read_free<Node>(tree);
    (tree < range.data() ? below : above) = {tree, node.size};
    tree = tree < range.data() ? node.right : node.left;
  }
  assert((below.empty() || below.data() + below.size() <= range.data()) && "a block is freed twice");
  assert((above.empty() || range.data() + range.size() <= above.data()) && "a block is freed twice");

  if (above.data() == range.data() + range.size()) {
    remove(above);
    range = {range.data(), range.size() + above.size()};
  }
  if (below.data() + below.size() == range.data()) {
    remove(below);
    range = {below.data(), below.size() + range.size()};
  }
  return range;
}

FreeRanges::Range FreeRanges::take_first_fit(std::size_t size) noexcept {
  assert(largest() >= size);
  for (std::byte* tree = root_;;) {
    const auto node = read_free<Node>(tree);
    if (largest_in(node.left) >= size) {
      tree = node.left;
    } else if (node.size < size) {
      tree = node.right;
    } else {
      remove({tree, node.size});
      return {tree, node.size};
    }
  }
}

void FreeRanges::validate() const {
  const std::byte* end = nullptr;
  std::size_t total = 0;
  for_each(0, [&](Range range) {
    const auto node = read_free<Node>(range.data());
    expect(!end || end < range.data(), "free ranges are in order, and do not touch");
    expect(node.largest == std::max({node.size, largest_in(node.left), largest_in(node.right)}),
           "a free range knows the largest below it");
    end = range.data() + range.size();
    total += range.size();
  });
  expect(total == bytes_, "the free ranges add up");
}

}  // namespace takt::detail
