#include "arena/arena.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <new>
#include <utility>
#include <vector>

#include "arena/pages.hpp"
#include "arena/size_classes.hpp"
#include "exceptions.hpp"

#if defined(__SANITIZE_ADDRESS__)
#define TAKT_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TAKT_ASAN 1
#endif
#endif

#ifdef TAKT_ASAN
#include <sanitizer/asan_interface.h>
#endif

namespace takt::detail {
namespace {

// Under AddressSanitizer all bytes but those of live blocks are poisoned, as they would be on the heap.
#ifdef TAKT_ASAN
constexpr bool sanitized = true;
void poison(const std::byte* begin, std::size_t size) { ASAN_POISON_MEMORY_REGION(begin, size); }
void unpoison(const std::byte* begin, std::size_t size) { ASAN_UNPOISON_MEMORY_REGION(begin, size); }
#else
constexpr bool sanitized = false;
void poison(const std::byte* /*begin*/, std::size_t /*size*/) {}
void unpoison(const std::byte* /*begin*/, std::size_t /*size*/) {}
#endif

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

constexpr std::size_t round_up(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

// A free block starts with a pointer to the next; an over-aligned one has its true start just before it.
std::byte* read_pointer(const std::byte* place) {
  std::byte* pointer = nullptr;
  unpoison(place, sizeof pointer);
  std::memcpy(static_cast<void*>(&pointer), place, sizeof pointer);
  return pointer;
}

void write_pointer(std::byte* place, std::byte* pointer) {
  unpoison(place, sizeof pointer);
  std::memcpy(place, static_cast<void*>(&pointer), sizeof pointer);
}

}  // namespace

struct alignas(Arena::grain) Arena::Books {
  std::size_t top = sizeof(Books);
  std::size_t spare = 0;  // the bytes in free blocks
  bool merged = true;     // nothing has been freed since `merge_free_blocks`
  std::array<std::byte*, size_classes::count> free{};
};

Arena::Arena(std::size_t limit) : limit_(std::min(limit, largest)) {
  if (limit < sizeof(Books)) raise(OutOfMemory{over_limit, limit});
  const std::size_t size = round_up(limit_, pages::granule);
  std::byte* base = pages::reserve(size);
  if (!base || !pages::commit(base, pages::granule)) {
    if (base) pages::release(base, size);
    raise(OutOfMemory{"The system cannot reserve the world's memory: lower the limit.", limit});
  }
  base_ = base;
  reserved_ = size;
  committed_ = pages::granule;
  ::new (base_) Books;
  poison_unused();
}

void Arena::close() noexcept {
  if (!base_) return;
  unpoison(base_, committed_);
  pages::release(base_, reserved_);
  base_ = nullptr;
  reserved_ = 0;
}

Arena::Books& Arena::books() const noexcept { return *reinterpret_cast<Books*>(base_); }

std::size_t Arena::used() const noexcept { return books().top; }

std::size_t Arena::live() const noexcept { return books().top - books().spare; }

void* Arena::allocate(std::size_t size, std::size_t alignment) {
  if (size > limit_) raise(OutOfMemory{over_limit, limit_});
  if (alignment > grain) [[unlikely]] {
    auto* start = static_cast<std::byte*>(allocate(size + alignment));
    std::byte* block = start + (alignment - (reinterpret_cast<std::uintptr_t>(start) % alignment));
    write_pointer(block - sizeof start, start);
    return block;
  }
  const std::size_t size_class = size_classes::of(size);
  std::byte* block = take_free(size_class);
  if (!block) block = take_top(size_class);
  if (!block) block = take_scraps(size_class);
  unpoison(block, size);
  return block;
}

void Arena::deallocate(void* block, std::size_t size, std::size_t alignment) noexcept {
  auto* start = static_cast<std::byte*>(block);
  if (alignment > grain) [[unlikely]] {
    start = read_pointer(start - sizeof start);
    size += alignment;
  }
  books().merged = false;
  give(start, size_classes::of(size));
}

std::byte* Arena::take_free(std::size_t size_class) noexcept {
  std::byte* block = books().free[size_class];
  if (!block) return nullptr;
  books().free[size_class] = read_pointer(block);
  books().spare -= size_classes::size(size_class);
  return block;
}

void Arena::give(std::byte* block, std::size_t size_class) noexcept {
  write_pointer(block, std::exchange(books().free[size_class], block));
  books().spare += size_classes::size(size_class);
  poison(block, size_classes::size(size_class));
}

std::byte* Arena::take_top(std::size_t size_class) {
  const std::size_t top = books().top + size_classes::size(size_class);
  if (top > limit_) return nullptr;
  if (top > committed_) {
    const std::size_t target =
        std::min(reserved_, round_up(top + (top / 8), top > pages::huge ? pages::huge : pages::granule));
    if (!pages::commit(base_ + committed_, target - committed_))
      raise(OutOfMemory{"The system has no more memory for the world.", limit_});
    poison(base_ + committed_, target - committed_);
    committed_ = target;
  }
  return base_ + std::exchange(books().top, top);
}

// The last resort before the limit is reported: memory that was freed in other sizes.
std::byte* Arena::take_scraps(std::size_t size_class) {
  if (!books().merged) merge_free_blocks();
  const std::size_t size = size_classes::size(size_class);
  for (std::size_t larger = size_class; larger < size_classes::count; ++larger) {
    if (std::byte* block = take_free(larger)) {
      give_range(block + size, size_classes::size(larger) - size);
      return block;
    }
  }
  if (std::byte* block = take_top(size_class)) return block;
  raise(OutOfMemory{over_limit, limit_});
}

void Arena::give_range(std::byte* begin, std::size_t size) noexcept {
  while (size > 0) {
    std::size_t size_class = size_classes::of(size);
    if (size_classes::size(size_class) > size) --size_class;
    give(begin, size_class);
    begin += size_classes::size(size_class);
    size -= size_classes::size(size_class);
  }
}

void Arena::merge_free_blocks() {
  std::vector<std::span<std::byte>> blocks;
  for (std::size_t size_class = 0; size_class < size_classes::count; ++size_class)
    for (std::byte* block = books().free[size_class]; block; block = read_pointer(block))
      blocks.emplace_back(block, size_classes::size(size_class));
  std::ranges::sort(blocks, {}, &std::span<std::byte>::data);

  books().free = {};
  books().spare = 0;
  for (auto block = blocks.begin(); block != blocks.end();) {
    std::byte* begin = block->data();
    std::byte* end = begin;
    for (; block != blocks.end() && block->data() == end; ++block) end += block->size();
    const auto size = static_cast<std::size_t>(end - begin);
    if (end == base_ + books().top) {
      books().top -= size;
    } else {
      give_range(begin, size);
    }
  }
  books().merged = true;
  poison_unused();
}

void Arena::save(std::byte* image) const noexcept {
  unpoison(base_, used());
  std::memcpy(image, base_, used());
  poison_unused();
}

// The image came from this arena, which never gives pages back, so it fits.
void Arena::load(std::span<const std::byte> image) noexcept {
  unpoison(base_, image.size());
  std::memcpy(base_, image.data(), image.size());
  poison_unused();
}

void Arena::poison_unused() const noexcept {
  if constexpr (sanitized) {
    poison(base_ + used(), committed_ - used());
    for (std::size_t size_class = 0; size_class < size_classes::count; ++size_class) {
      for (std::byte* block = books().free[size_class]; block;)
        poison(std::exchange(block, read_pointer(block)), size_classes::size(size_class));
    }
  }
}

}  // namespace takt::detail
