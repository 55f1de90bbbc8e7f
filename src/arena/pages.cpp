#include "arena/pages.hpp"

#include <cstdint>
#include <cstdlib>
#include <cstring>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#elif !defined(__EMSCRIPTEN__)
#include <sys/mman.h>
#endif

namespace takt::detail::pages {

#ifdef _WIN32

std::byte* reserve(std::size_t size) noexcept {
  return static_cast<std::byte*>(VirtualAlloc(nullptr, size, MEM_RESERVE, PAGE_NOACCESS));
}

bool commit(std::byte* begin, std::size_t size) noexcept {
  return VirtualAlloc(begin, size, MEM_COMMIT, PAGE_READWRITE) != nullptr;
}

void release(std::byte* begin, std::size_t /*size*/) noexcept { VirtualFree(begin, 0, MEM_RELEASE); }

#elif defined(__EMSCRIPTEN__)

// WebAssembly has one flat memory, with nothing to map.
std::byte* reserve(std::size_t size) noexcept {
  return static_cast<std::byte*>(std::aligned_alloc(granule, size));
}

bool commit(std::byte* begin, std::size_t size) noexcept {
  std::memset(begin, 0, size);
  return true;
}

void release(std::byte* begin, std::size_t /*size*/) noexcept { std::free(begin); }

#else

std::byte* reserve(std::size_t size) noexcept {
  void* mapped = mmap(nullptr, size + huge, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const std::size_t before = (huge - (reinterpret_cast<std::uintptr_t>(mapped) % huge)) % huge;
  std::byte* begin = static_cast<std::byte*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(begin + size, huge - before);
#ifdef MADV_HUGEPAGE
  madvise(begin, size, MADV_HUGEPAGE);  // tasks that wake here and there would else each miss the TLB
#endif
  return begin;
}

bool commit(std::byte* begin, std::size_t size) noexcept {
  return mprotect(begin, size, PROT_READ | PROT_WRITE) == 0;
}

void release(std::byte* begin, std::size_t size) noexcept { munmap(begin, size); }

#endif

}  // namespace takt::detail::pages
