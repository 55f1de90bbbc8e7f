#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace takt::detail {

/// One range of addresses that holds all of a world's state. The allocator's own books lie at its start,
/// so copying the used bytes saves everything.
///
/// Blocks have no header: the caller gives the size back. Each size class has a free list, and what they
/// cannot serve comes off the top.
class Arena {
 public:
  static constexpr std::size_t grain = 16;
  /// The most that it can hold, so that the scheduler can keep offsets of 32 bits.
  static constexpr std::size_t largest = std::size_t{1} << (sizeof(std::size_t) == 8 ? 34U : 31U);

  explicit Arena(std::size_t limit);
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() { close(); }

  /// Past the limit, throws a `std::bad_alloc` that names it.
  void* allocate(std::size_t size, std::size_t alignment = grain);
  void deallocate(void* block, std::size_t size, std::size_t alignment = grain) noexcept;

  [[nodiscard]] bool contains(const void* address) const noexcept {
    return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(base_) < reserved_;
  }

  [[nodiscard]] std::byte* base() const noexcept { return base_; }
  [[nodiscard]] std::size_t limit() const noexcept { return limit_; }
  [[nodiscard]] std::size_t committed() const noexcept { return committed_; }
  [[nodiscard]] std::size_t live() const noexcept;

  /// The size of an image.
  [[nodiscard]] std::size_t used() const noexcept;
  void save(std::byte* image) const noexcept;
  void load(std::span<const std::byte> image) noexcept;

  /// Gives the memory back to the system.
  void close() noexcept;

 private:
  struct Books;
  [[nodiscard]] Books& books() const noexcept;

  std::byte* take_free(std::size_t size_class) noexcept;
  std::byte* take_top(std::size_t size_class);
  std::byte* take_scraps(std::size_t size_class);
  void give(std::byte* block, std::size_t size_class) noexcept;
  void give_range(std::byte* begin, std::size_t size) noexcept;
  void merge_free_blocks();
  void poison_unused() const noexcept;

  std::byte* base_ = nullptr;
  std::size_t limit_;
  std::size_t reserved_ = 0;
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
