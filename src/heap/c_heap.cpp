// What the game's own code gets for `malloc` and its kin: through the linker's --wrap, or else through
// <takt/detail/heap/c_heap.h>.

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/exceptions.hpp"
#include "heap/routing.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names
#ifdef TAKT_WRAPS_MALLOC
#define TAKT_ORDINARY(function) __real_##function
extern "C" {
decltype(malloc) __real_malloc;
decltype(calloc) __real_calloc;
decltype(realloc) __real_realloc;
decltype(free) __real_free;
decltype(aligned_alloc) __real_aligned_alloc;
decltype(posix_memalign) __real_posix_memalign;
std::size_t __real_malloc_usable_size(void* block);
}
#else
#define TAKT_ORDINARY(function) function
#endif

namespace takt::detail {
namespace {

// False if the block is to come from the ordinary heap. A world that is out of memory gives null.
[[gnu::always_inline]] inline bool route_malloc(void*& block, std::size_t size,
                                                std::size_t alignment = 0) noexcept {
  if (!current_context) return false;
  bool refused = false;
  attempt([&] { block = route_allocation(size, alignment, HeapBlock::Kind::of_malloc); },
          [&] { refused = true; });
  if (refused) errno = ENOMEM;
  return block || refused;
}

}  // namespace

extern "C" {

void* __wrap_malloc(std::size_t size) {
  void* block = nullptr;
  return route_malloc(block, size) ? block : TAKT_ORDINARY(malloc)(size);
}

void* __wrap_calloc(std::size_t count, std::size_t size) {
  void* block = nullptr;
  if ((size != 0 && count > SIZE_MAX / size) || !route_malloc(block, count * size))
    return TAKT_ORDINARY(calloc)(count, size);
  return block ? std::memset(block, 0, count * size) : nullptr;
}

void __wrap_free(void* block) {
  if (!route_free(block)) TAKT_ORDINARY(free)(block);
}

// An ordinary block stays one.
void* __wrap_realloc(void* block, std::size_t size) {
  if (!block) return __wrap_malloc(size);
  if (!host_of(reinterpret_cast<std::uintptr_t>(block))) return TAKT_ORDINARY(realloc)(block, size);
  void* moved = size == 0 ? nullptr : __wrap_malloc(size);
  if (moved) std::memcpy(moved, block, std::min<std::size_t>(size, HeapBlock::of(block).size));
  if (moved || size == 0) __wrap_free(block);
  return moved;
}

#ifndef _WIN32
void* __wrap_aligned_alloc(std::size_t alignment, std::size_t size) {
  void* block = nullptr;
  if (std::has_single_bit(alignment) && route_malloc(block, size, alignment)) return block;
  return TAKT_ORDINARY(aligned_alloc)(alignment, size);
}

int __wrap_posix_memalign(void** result, std::size_t alignment, std::size_t size) {
  void* block = nullptr;
  if (!std::has_single_bit(alignment) || !route_malloc(block, size, alignment))
    return TAKT_ORDINARY(posix_memalign)(result, alignment, size);
  if (block) *result = block;
  return block ? 0 : ENOMEM;
}
#endif

#ifdef TAKT_WRAPS_MALLOC
std::size_t __wrap_malloc_usable_size(void* block) {
  return host_of(reinterpret_cast<std::uintptr_t>(block)) ? HeapBlock::of(block).size
                                                          : __real_malloc_usable_size(block);
}
#endif

}  // extern "C"
}  // namespace takt::detail
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
