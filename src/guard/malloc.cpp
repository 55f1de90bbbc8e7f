// A program's own `malloc` also serves its shared libraries. This one passes each call on, and tells the
// ledger. A sanitizer has to have its own, but offers hooks.

#include <cstddef>

#include "guard/ledger.hpp"

#ifdef TAKT_WRAPS_MALLOC
#include <dlfcn.h>

#include <atomic>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define TAKT_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define TAKT_SANITIZED
#endif
#endif

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*,
                                                                                         std::size_t),
                                                                       void (*on_free)(const volatile void*));

namespace takt::detail::ledger {

void listen_to_malloc() noexcept {
  [[maybe_unused]] static const bool hooked =
      __sanitizer_install_malloc_and_free_hooks &&
      __sanitizer_install_malloc_and_free_hooks(
          [](const volatile void* block, std::size_t size) {
            note_malloc(const_cast<const void*>(block), size);
          },
          [](const volatile void* block) { note_free(const_cast<const void*>(block)); });
}

#ifndef TAKT_SANITIZED
namespace {

template <class Function>
Function* next(std::atomic<Function*>& known, const char* name) noexcept {
  if (!known.load(std::memory_order_relaxed)) known = reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
  return known.load(std::memory_order_relaxed);
}

void* noted(void* block, std::size_t size) noexcept {
  note_malloc(block, size);
  return block;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

[[gnu::weak]] void* malloc(std::size_t size) noexcept {
  constinit static std::atomic<void* (*)(std::size_t)> known;
  return noted(next(known, "malloc")(size), size);
}

[[gnu::weak]] void* calloc(std::size_t items, std::size_t size) noexcept {
  constinit static std::atomic<void* (*)(std::size_t, std::size_t)> known;
  return noted(next(known, "calloc")(items, size), items * size);
}

[[gnu::weak]] void* realloc(void* block, std::size_t size) noexcept {
  constinit static std::atomic<void* (*)(void*, std::size_t)> known;
  note_free(block);
  return noted(next(known, "realloc")(block, size), size);
}

[[gnu::weak]] void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  constinit static std::atomic<void* (*)(std::size_t, std::size_t)> known;
  return noted(next(known, "aligned_alloc")(alignment, size), size);
}

[[gnu::weak]] void free(void* block) noexcept {
  constinit static std::atomic<void (*)(void*)> known;
  note_free(block);
  next(known, "free")(block);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#endif

}  // namespace takt::detail::ledger

#else

void takt::detail::ledger::listen_to_malloc() noexcept {}

#endif
