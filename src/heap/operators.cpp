// The global `operator new` and `operator delete`. All forms are here, because a sanitizer's own do not call
// one another. These do, as the standard says, so a program may replace only the first four.

#include <algorithm>
#include <cstdlib>
#include <new>

#ifdef _WIN32
#include <malloc.h>
#endif

#include "base/exceptions.hpp"
#include "heap/filled_outside.hpp"
#include "heap/routing.hpp"

#ifndef TAKT_LINKAGE
#define TAKT_LINKAGE [[gnu::weak]]
namespace takt::detail {
extern const char weak_operators = 0;
}
#endif

#ifdef TAKT_WRAPS_MALLOC  // these are null in a program that is linked without the flags
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names
extern "C" [[gnu::weak]] void* __real_malloc(std::size_t size) noexcept;
extern "C" [[gnu::weak]] void __real_free(void* block) noexcept;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#endif

namespace takt::detail::operators {
namespace {

// An alignment of 0 stands for the forms that take none.
[[gnu::always_inline]] inline void* ordinary_block(std::size_t size, std::size_t alignment) noexcept {
#ifdef TAKT_WRAPS_MALLOC
  if (alignment == 0 && __real_malloc) return __real_malloc(size);
#endif
  if (alignment == 0) return std::malloc(size);
#ifdef _WIN32
  return _aligned_malloc(size, alignment);
#else
  const Bookkeeping counted_already;
  void* block = nullptr;
  return posix_memalign(&block, std::max(alignment, sizeof block), size) == 0 ? block : nullptr;
#endif
}

[[gnu::noinline]] void* after_handler(std::size_t size, std::size_t alignment) {
  while (const std::new_handler handler = std::get_new_handler()) {
    handler();
    if (void* block = ordinary_block(size, alignment)) return block;
  }
  raise(std::bad_alloc{});
}

template <bool aligned>
[[gnu::noinline]] void* take_ordinary(std::size_t size, std::size_t alignment) {
  if (!aligned) alignment = 0;
  void* block = ordinary_block(size, alignment);
  if (!block) [[unlikely]]
    return after_handler(size, alignment);
  RecentBlocks::of_this_thread().add(block, size);
  return block;
}

[[gnu::always_inline]] inline void give_ordinary(void* block, [[maybe_unused]] bool aligned) noexcept {
  RecentBlocks::of_this_thread().remove(block);
#ifdef _WIN32
  if (aligned) return _aligned_free(block);
#elif defined(TAKT_WRAPS_MALLOC)
  if (__real_free) return __real_free(block);
#endif
  std::free(block);
}

[[gnu::noinline]] void give_anywhere(void* block, bool aligned) noexcept {
  if (!route_free(block)) give_ordinary(block, aligned);
}

// These two only choose, so that they need no frame on the stack.
[[gnu::always_inline]] inline void* take(std::size_t size, std::size_t alignment) {
  const Context* logic = logic_with_heap(HeapBlock::Kind::of_new);
  if (!logic)
    return (alignment == 0 ? take_ordinary<false> : take_ordinary<true>)(std::max<std::size_t>(size, 1),
                                                                         alignment);
  if (alignment == 0) return logic->runtime->heap.allocate_new(*logic, size);
  return logic->runtime->heap.allocate(*logic, size, alignment, HeapBlock::Kind::of_new);
}

[[gnu::always_inline]] inline void give(void* block, bool aligned) noexcept {
  const Context* context = current_context;
  if (!context && !world_at(reinterpret_cast<std::uintptr_t>(block))) return give_ordinary(block, aligned);
  if (context && frees_at_once(*context, block)) return context->runtime->heap.free(HeapBlock::of(block));
  give_anywhere(block, aligned);
}

template <class Take>
void* or_null(Take take) noexcept {
  void* block = nullptr;
  attempt([&] { block = take(); }, [] {});
  return block;
}

}  // namespace
}  // namespace takt::detail::operators

namespace ours = takt::detail::operators;
using std::align_val_t;
using std::nothrow_t;
using std::size_t;

// The signatures are the standard's.
// NOLINTBEGIN(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
TAKT_LINKAGE void* operator new(size_t size) { return ours::take(size, 0); }
TAKT_LINKAGE void* operator new(size_t size, align_val_t to) {
  return ours::take(size, static_cast<size_t>(to));
}
TAKT_LINKAGE void operator delete(void* block) noexcept { ours::give(block, false); }
TAKT_LINKAGE void operator delete(void* block, align_val_t) noexcept { ours::give(block, true); }

TAKT_LINKAGE void* operator new[](size_t size) { return operator new(size); }
TAKT_LINKAGE void* operator new[](size_t size, align_val_t to) { return operator new(size, to); }
TAKT_LINKAGE void* operator new(size_t size, const nothrow_t&) noexcept {
  return ours::or_null([&] { return operator new(size); });
}
TAKT_LINKAGE void* operator new[](size_t size, const nothrow_t&) noexcept {
  return ours::or_null([&] { return operator new[](size); });
}
TAKT_LINKAGE void* operator new(size_t size, align_val_t to, const nothrow_t&) noexcept {
  return ours::or_null([&] { return operator new(size, to); });
}
TAKT_LINKAGE void* operator new[](size_t size, align_val_t to, const nothrow_t&) noexcept {
  return ours::or_null([&] { return operator new[](size, to); });
}

TAKT_LINKAGE void operator delete[](void* block) noexcept { operator delete(block); }
TAKT_LINKAGE void operator delete(void* block, size_t) noexcept { operator delete(block); }
TAKT_LINKAGE void operator delete[](void* block, size_t) noexcept { operator delete[](block); }
TAKT_LINKAGE void operator delete(void* block, const nothrow_t&) noexcept { operator delete(block); }
TAKT_LINKAGE void operator delete[](void* block, const nothrow_t&) noexcept { operator delete[](block); }
TAKT_LINKAGE void operator delete[](void* block, align_val_t to) noexcept { operator delete(block, to); }
TAKT_LINKAGE void operator delete(void* block, size_t, align_val_t to) noexcept {
  operator delete(block, to);
}
TAKT_LINKAGE void operator delete[](void* block, size_t, align_val_t to) noexcept {
  operator delete[](block, to);
}
TAKT_LINKAGE void operator delete(void* block, align_val_t to, const nothrow_t&) noexcept {
  operator delete(block, to);
}
TAKT_LINKAGE void operator delete[](void* block, align_val_t to, const nothrow_t&) noexcept {
  operator delete[](block, to);
}
// NOLINTEND(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
