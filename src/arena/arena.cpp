#include "arena/arena.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <new>
#include <utility>

#include "arena/pages.hpp"
#include "base/exceptions.hpp"
#include "base/invariant.hpp"
#include "takt/defer.hpp"

namespace takt::detail {
namespace {

class OutOfMemory : public std::bad_alloc {
 public:
  OutOfMemory(const char* cause, std::size_t limit) noexcept {
    std::snprintf(text_.data(), text_.size(), "%s WorldOptions::memory_limit is %zu bytes.", cause, limit);
  }
  [[nodiscard]] const char* what() const noexcept override { return text_.data(); }

 private:
  std::array<char, 160> text_{};
};

constexpr const char* over_limit = "The world is out of memory: use less, or raise the limit.";

constexpr std::size_t run_size = std::size_t{16} * 1024;
constexpr std::size_t smallest_hole = 4096;  // a smaller one is quicker copied than left out

constexpr std::size_t round_up(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

}  // namespace

Arena::Arena(std::size_t limit) : limit_(std::min(limit, largest)) {
  if (limit < sizeof(Header)) raise(OutOfMemory{over_limit, limit});
  reserved_ = round_up(limit_, pages::granule);
  base_ = pages::reserve(reserved_);
  if (!base_ || !pages::commit(base_, pages::granule)) {
    if (base_) pages::release(base_, reserved_);
    raise(OutOfMemory{"The system cannot reserve the world's memory: lower the limit.", limit});
  }
  committed_ = pages::granule;
  ::new (base_) Header;
  poison_unused();
}

Arena::~Arena() {
  unpoison(base_, committed_);
  pages::release(base_, reserved_);
}

std::size_t Arena::live() const noexcept {
  const Header& state = header();
  return state.top - (state.pushed - state.popped) - state.ranges.bytes() - state.run.size();
}

// An over-aligned block has its true start just before it.
void* Arena::allocate(std::size_t size, std::size_t alignment) {
  if (alignment <= grain) return allocate(std::max<std::size_t>(size, 1));
  if (size > limit_) carve(size);  // which refuses
  auto* start = static_cast<std::byte*>(allocate(size + alignment));
  std::byte* block = start + (alignment - (reinterpret_cast<std::uintptr_t>(start) % alignment));
  write_free(block - sizeof start, start);
  return block;
}

void Arena::deallocate(void* block, std::size_t size, std::size_t alignment) noexcept {
  if (alignment <= grain) return deallocate(block, std::max<std::size_t>(size, 1));
  deallocate(read_free<std::byte*>(static_cast<std::byte*>(block) - sizeof(std::byte*)), size + alignment);
}

[[gnu::noinline]] void* Arena::allocate_slowly(std::size_t size) {
  std::byte* block = size <= size_classes::largest ? pop_free(size_classes::of(size)) : nullptr;
  if (!block) block = carve(size);
  unpoison(block, size);
  return block;
}

[[gnu::noinline]] void Arena::deallocate_slowly(std::byte* block, std::size_t size) noexcept {
  if (size > size_classes::largest) return free_range({block, block_size(size)});
  push_free(block, size_classes::of(size));
}

// For a block that no free list has. At the limit, memory that was freed in other sizes is the last resort.
std::byte* Arena::carve(std::size_t size) {
  const auto serve_again =
      defer([this, served = std::exchange(serves_heap, false)] { serves_heap = served; });
  if (size > limit_) raise(OutOfMemory{over_limit, limit_});
  size = block_size(size);
  std::byte* block = take_unlisted(size);
  if (!block) block = split_larger(size);
  if (!block && merge_small_blocks()) block = take_unlisted(size);
  if (!block) raise(OutOfMemory{over_limit, limit_});
  return block;
}

std::byte* Arena::take_unlisted(std::size_t size) {
  Header& state = header();
  if (size > state.run.size()) {
    if (size > state.ranges.largest()) return take_top(size);
    if (size > size_classes::largest) return take_range(size);
    free_range(std::exchange(state.run, {}));
    if (size > state.ranges.largest()) return take_top(size);  // the only fit went to the top with the run
    const std::size_t length = std::min(run_size, state.ranges.largest());
    state.run = {take_range(length), length};
  }
  return std::exchange(state.run, state.run.subspan(size)).data();
}

std::byte* Arena::take_range(std::size_t size) noexcept {
  const Range range = header().ranges.take_first_fit(size);
  free_range(range.subspan(size));
  return range.data();
}

std::byte* Arena::take_top(std::size_t size) {
  if (size > limit_ - header().top) return nullptr;
  const std::size_t top = header().top + size;
  if (top > committed_) {
    const std::size_t target =
        std::min(reserved_, round_up(top + (top / 8), top > pages::huge ? pages::huge : pages::granule));
    if (!pages::commit(base_ + committed_, target - committed_))
      raise(OutOfMemory{"The system has no more memory for the world.", limit_});
    poison(base_ + committed_, target - committed_);
    committed_ = target;
  }
  return base_ + std::exchange(header().top, top);
}

std::byte* Arena::split_larger(std::size_t size) noexcept {
  if (size > size_classes::largest) return nullptr;
  for (std::size_t larger = size_classes::of(size) + 1; larger < size_classes::count; ++larger) {
    if (std::byte* block = pop_free(larger)) {
      free_range({block + size, size_classes::size(larger) - size});
      return block;
    }
  }
  return nullptr;
}

void Arena::free_range(Range range) noexcept {
  if (range.empty()) return;
  poison(range.data(), range.size());
  Header& state = header();
  range = state.ranges.absorb_neighbours(range);
  if (range.data() + range.size() == base_ + state.top) {
    state.top -= range.size();
  } else if (range.size() < FreeRanges::head_size) {
    static_assert(FreeRanges::head_size == 2 * grain);
    push_free(range.data(), size_classes::of(grain));
  } else {
    state.ranges.add(range);
  }
}

// Turns the small free blocks into ranges. That takes time, so it is done only once a fair share of them is
// new, which keeps calls at the limit as quick as any.
bool Arena::merge_small_blocks() {
  Header& state = header();
  if (state.pushed - state.pushed_at_merge < (state.pushed - state.popped) / 16) return false;
  std::vector<Range> blocks{state.run};
  for (std::size_t size_class = 0; size_class < size_classes::count; ++size_class)
    for (std::byte* block = state.free[size_class]; block; block = read_free<std::byte*>(block))
      blocks.emplace_back(block, size_classes::size(size_class));
  std::ranges::sort(blocks, {}, &Range::data);

  state.free = {};
  state.run = {};
  state.popped = state.pushed;
  for (auto block = blocks.begin(); block != blocks.end();) {
    std::byte* begin = block->data();
    std::byte* end = begin;
    for (; block != blocks.end() && block->data() == end; ++block) end += block->size();
    free_range({begin, end});
  }
  state.pushed_at_merge = state.pushed;
  return true;
}

template <class Visit>
void Arena::for_each_extent(Visit visit) const {
  std::size_t begin = 0;
  header().ranges.for_each(smallest_hole, [&](Range hole) {
    const auto offset = static_cast<std::size_t>(hole.data() - base_);
    visit(ArenaExtent{begin, offset + FreeRanges::head_size - begin});
    begin = offset + hole.size();
  });
  visit(ArenaExtent{begin, header().top - begin});
}

std::size_t Arena::used() const noexcept {
  std::size_t size = 0;
  for_each_extent([&](ArenaExtent extent) { size += extent.size; });
  return size;
}

std::vector<ArenaExtent> Arena::extents() const {
  std::vector<ArenaExtent> all;
  for_each_extent([&](ArenaExtent extent) { all.push_back(extent); });
  return all;
}

void Arena::save(std::byte* image, std::vector<ArenaExtent>& extents) const {
  extents.clear();
  for_each_extent([&](ArenaExtent extent) { extents.push_back(extent); });
  for (const auto [offset, size] : extents) {
    unpoison(base_ + offset, size);
    std::memcpy(std::exchange(image, image + size), base_ + offset, size);
  }
  poison_unused();
}

// The image came from this arena, which never gives pages back, so it fits.
const std::byte* Arena::load(const std::byte* image, std::span<const ArenaExtent> extents) noexcept {
  for (const auto [offset, size] : extents) {
    assert(offset + size <= committed_);
    unpoison(base_ + offset, size);
    std::memcpy(base_ + offset, std::exchange(image, image + size), size);
  }
  poison_unused();
  return image;
}

void Arena::poison_unused() const noexcept {
  if constexpr (sanitized) {
    const Header& state = header();
    poison(base_ + state.top, committed_ - state.top);
    for_each_free([](Range range) { poison(range.data(), range.size()); });
  }
}

std::vector<Arena::Range> Arena::free_blocks() const {
  const Header& state = header();
  std::vector<Range> blocks;
  std::size_t listed = 0;
  for (std::size_t size_class = 0; size_class < size_classes::count; ++size_class) {
    for (std::byte* block = state.free[size_class]; block; block = read_free<std::byte*>(block)) {
      listed += blocks.emplace_back(block, size_classes::size(size_class)).size();
      expect(contains(block) && block < base_ + state.top, "a free block lies below the top");
      expect(listed <= state.pushed - state.popped, "no block is in a free list twice");
    }
  }
  expect(listed == state.pushed - state.popped, "the free lists add up");
  state.ranges.for_each(0, [&](Range range) { blocks.push_back(range); });
  if (!state.run.empty()) blocks.push_back(state.run);
  std::ranges::sort(blocks, {}, &Range::data);
  return blocks;
}

void Arena::validate() const {
  const Header& state = header();
  expect(state.top <= committed_ && state.top <= limit_, "the top is within the committed memory");
  state.ranges.validate();
  const std::byte* end = base_ + sizeof(Header);
  for (const Range block : free_blocks()) {
    expect(block.data() >= end && static_cast<std::size_t>(block.data() - base_) % grain == 0,
           "free blocks are aligned and apart");
    end = block.data() + block.size();
  }
  expect(end <= base_ + state.top, "free blocks end below the top");
}

void Arena::validate_live(std::span<const Range> free, const void* object, std::size_t size) const {
  const auto* begin = static_cast<const std::byte*>(object);
  expect(contains(begin) && begin + size <= base_ + header().top, "what is in use lies in the arena");
  const auto next =
      std::ranges::partition_point(free, [&](Range block) { return block.data() + block.size() <= begin; });
  expect(next == free.end() || begin + size <= next->data(), "nothing that is in use lies in a free block");
}

}  // namespace takt::detail
