// All forms are replaced, because a sanitizer's own forms do not call one another as the standard ones do.

#include <algorithm>
#include <cstdlib>
#include <new>

#ifdef _WIN32
#include <malloc.h>
#endif

#include "exceptions.hpp"
#include "guard/ledger.hpp"

namespace takt::detail::ledger {

constinit std::atomic<bool> in_use = false;

void free_block(void* block, [[maybe_unused]] std::size_t alignment) noexcept {
#ifdef _WIN32
  if (alignment != 0) return _aligned_free(block);
#endif
  std::free(block);
}

namespace {

void* take_block(std::size_t size, std::size_t alignment) noexcept {
  if (alignment == 0) return std::malloc(size);
#ifdef _WIN32
  return _aligned_malloc(size, alignment);
#else
  void* block = nullptr;
  return posix_memalign(&block, std::max(alignment, sizeof block), size) == 0 ? block : nullptr;
#endif
}

void* take_or_null(std::size_t size, std::size_t alignment) {
  for (size = std::max<std::size_t>(size, 1);;) {
    if (void* block = take_block(size, alignment)) [[likely]] {
      if (in_use.load(std::memory_order_relaxed)) note(block, size, alignment);
      return block;
    }
    const std::new_handler handler = std::get_new_handler();
    if (!handler) return nullptr;
    handler();
  }
}

void* take(std::size_t size, std::align_val_t alignment = {}) {
  void* block = take_or_null(size, static_cast<std::size_t>(alignment));
  if (!block) raise(std::bad_alloc{});
  return block;
}

void* try_take(std::size_t size, std::align_val_t alignment = {}) noexcept {
  void* block = nullptr;
  attempt([&] { block = take_or_null(size, static_cast<std::size_t>(alignment)); }, [] {});
  return block;
}

void give(void* block, std::align_val_t alignment = {}) noexcept {
  if (in_use.load(std::memory_order_relaxed) && retire(block)) return;
  free_block(block, static_cast<std::size_t>(alignment));
}

}  // namespace
}  // namespace takt::detail::ledger

namespace ledger = takt::detail::ledger;
using std::align_val_t;
using std::nothrow_t;
using std::size_t;

// The signatures are the standard's.
// NOLINTBEGIN(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
void* operator new(size_t size) { return ledger::take(size); }
void* operator new[](size_t size) { return ledger::take(size); }
void* operator new(size_t size, align_val_t to) { return ledger::take(size, to); }
void* operator new[](size_t size, align_val_t to) { return ledger::take(size, to); }
void* operator new(size_t size, const nothrow_t&) noexcept { return ledger::try_take(size); }
void* operator new[](size_t size, const nothrow_t&) noexcept { return ledger::try_take(size); }
void* operator new(size_t size, align_val_t to, const nothrow_t&) noexcept {
  return ledger::try_take(size, to);
}
void* operator new[](size_t size, align_val_t to, const nothrow_t&) noexcept {
  return ledger::try_take(size, to);
}

void operator delete(void* block) noexcept { ledger::give(block); }
void operator delete[](void* block) noexcept { ledger::give(block); }
void operator delete(void* block, size_t) noexcept { ledger::give(block); }
void operator delete[](void* block, size_t) noexcept { ledger::give(block); }
void operator delete(void* block, const nothrow_t&) noexcept { ledger::give(block); }
void operator delete[](void* block, const nothrow_t&) noexcept { ledger::give(block); }
void operator delete(void* block, align_val_t to) noexcept { ledger::give(block, to); }
void operator delete[](void* block, align_val_t to) noexcept { ledger::give(block, to); }
void operator delete(void* block, size_t, align_val_t to) noexcept { ledger::give(block, to); }
void operator delete[](void* block, size_t, align_val_t to) noexcept { ledger::give(block, to); }
void operator delete(void* block, align_val_t to, const nothrow_t&) noexcept { ledger::give(block, to); }
void operator delete[](void* block, align_val_t to, const nothrow_t&) noexcept { ledger::give(block, to); }
// NOLINTEND(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
