#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "arena/free_ranges.hpp"
#include "arena/poison.hpp"
#include "arena/size_classes.hpp"
#include "takt/detail/arena/extent.hpp"

namespace takt::detail {

/// One range of addresses that holds all of a world's state. The allocator's own state lies at its start,
/// so copying the used bytes saves everything.
///
/// Blocks have no header: the caller gives the size back. A small block comes from the free list of its size
/// class, and a large one from the free ranges, which merge and split. What these cannot serve comes off the
/// top.
class Arena {
 public:
  static constexpr std::size_t grain = 16;
  /// The most that it can hold, so that the scheduler can keep offsets of 32 bits.
  static constexpr std::size_t largest = std::size_t{1} << (sizeof(std::size_t) == 8 ? 34U : 31U);

  explicit Arena(std::size_t limit);
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  /// `size` must not be 0. Past the limit, throws a `std::bad_alloc` that names it.
  void* allocate(std::size_t size) {
    std::byte* block = size - 1 < size_classes::even_limit ? pop_free(size_classes::of(size)) : nullptr;
    if (!block) [[unlikely]]
      return allocate_slowly(size);
    unpoison(block, size);
    return block;
  }

  void deallocate(void* block, std::size_t size) noexcept {
    assert(contains(block) && static_cast<std::byte*>(block) + size <= base_ + header().top);
    if (size - 1 >= size_classes::even_limit) [[unlikely]]
      return deallocate_slowly(static_cast<std::byte*>(block), size);
    push_free(static_cast<std::byte*>(block), size_classes::of(size));
  }

  /// Null unless a free block of just this size is at hand.
  void* allocate_quickly(std::size_t size) noexcept {
    std::byte* block = size - 1 < size_classes::even_limit ? pop_free((size - 1) / grain) : nullptr;
    if (block) unpoison(block, size);
    return block;
  }

  /// `allocate` and `deallocate` for any size and alignment.
  void* allocate(std::size_t size, std::size_t alignment);
  void deallocate(void* block, std::size_t size, std::size_t alignment) noexcept;

  [[nodiscard]] bool contains(const void* address) const noexcept {
    return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(base_) < reserved_;
  }

  [[nodiscard]] std::byte* base() const noexcept { return base_; }
  [[nodiscard]] std::size_t reserved() const noexcept { return reserved_; }
  [[nodiscard]] std::size_t limit() const noexcept { return limit_; }
  [[nodiscard]] std::size_t committed() const noexcept { return committed_; }
  [[nodiscard]] std::size_t live() const noexcept;

  [[nodiscard]] std::size_t top() const noexcept { return header().top; }
  /// What a block of this size takes.
  static std::size_t block_size(std::size_t size) noexcept {
    return size <= size_classes::largest ? size_classes::size(size_classes::of(size))
                                         : (size + grain - 1) / grain * grain;
  }

  /// An image is all below the top but the large free ranges. This is its size.
  [[gnu::visibility("default")]] [[nodiscard]] std::size_t used() const noexcept;
  [[nodiscard]] std::vector<ArenaExtent> extents() const;
  /// Writes `used()` bytes, and replaces `extents` with where they belong, lowest first.
  void save(std::byte* image, std::vector<ArenaExtent>& extents) const;
  /// Gives the bytes that follow the image.
  const std::byte* load(const std::byte* image, std::span<const ArenaExtent> extents) noexcept;

  /// Fails unless the free blocks lie within the arena, apart from one another, and add up.
  void validate() const;
  /// Fails unless the bytes lie in the arena, and in none of these free blocks.
  void validate_live(std::span<const FreeRanges::Range> free, const void* object, std::size_t size) const;
  /// All free memory, lowest first.
  [[nodiscard]] std::vector<FreeRanges::Range> free_blocks() const;
  /// The same in any order.
  template <class Visit>
  void for_each_free(const Visit& visit) const {
    const Header& state = header();
    if (!state.run.empty()) visit(state.run);
    state.ranges.for_each(0, visit);
    for (std::size_t size_class = 0; size_class < size_classes::count; ++size_class)
      for (std::byte* block = state.free[size_class]; block; block = read_free<std::byte*>(block))
        visit(Range{block, size_classes::size(size_class)});
  }

  /// Whether logic's `new` and `malloc` may take from it now. They may not while it searches for memory
  /// itself, or while parallel systems run.
  bool serves_heap = false;

 private:
  using Range = FreeRanges::Range;

  struct alignas(grain) Header {
    std::array<std::byte*, size_classes::count> free{};  // each free block starts with a pointer to the next
    // The bytes that ever went into those lists, and that ever came out. Only differences count.
    std::size_t pushed = 0;
    std::size_t popped = 0;
    std::size_t pushed_at_merge = 0;
    std::size_t top = sizeof(Header);
    FreeRanges ranges;
    Range run;  // taken from the ranges, to cut small blocks from
  };

  [[nodiscard]] Header& header() const noexcept { return *reinterpret_cast<Header*>(base_); }

  std::byte* pop_free(std::size_t size_class) noexcept {
    Header& state = header();
    std::byte* block = state.free[size_class];
    if (!block) return nullptr;
    state.free[size_class] = read_free<std::byte*>(block);
    state.popped += size_classes::size(size_class);
    return block;
  }

  void push_free(std::byte* block, std::size_t size_class) noexcept {
    Header& state = header();
    assert(block != state.free[size_class] && "a block is freed twice");
    write_free(block, state.free[size_class]);
    state.free[size_class] = block;
    state.pushed += size_classes::size(size_class);
    poison(block, size_classes::size(size_class));
  }

  void* allocate_slowly(std::size_t size);
  void deallocate_slowly(std::byte* block, std::size_t size) noexcept;
  std::byte* carve(std::size_t size);
  std::byte* take_unlisted(std::size_t size);
  std::byte* take_range(std::size_t size) noexcept;
  std::byte* take_top(std::size_t size);
  std::byte* split_larger(std::size_t size) noexcept;
  void free_range(Range range) noexcept;
  bool merge_small_blocks();
  template <class Visit>
  void for_each_extent(Visit visit) const;
  void poison_unused() const noexcept;

  std::byte* base_ = nullptr;
  std::size_t reserved_ = 0;
  std::size_t limit_;
  std::size_t committed_ = 0;
};

/// For the runtime's own containers.
template <class T>
struct ArenaAllocator {
  using value_type = T;
  static constexpr std::size_t item_size = sizeof(T);  // NOLINT(bugprone-sizeof-expression): may be a pointer

  ArenaAllocator(Arena& source) noexcept : arena(&source) {}
  template <class U>
  ArenaAllocator(const ArenaAllocator<U>& other) noexcept : arena(other.arena) {}

  T* allocate(std::size_t count) { return static_cast<T*>(arena->allocate(count * item_size, alignof(T))); }
  void deallocate(T* items, std::size_t count) noexcept {
    arena->deallocate(static_cast<void*>(items), count * item_size, alignof(T));
  }
  bool operator==(const ArenaAllocator&) const = default;

  Arena* arena;
};

}  // namespace takt::detail
