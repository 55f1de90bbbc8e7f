#include "arena/pages.hpp"

#ifdef _WIN32
#include <windows.h>
#else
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

#else

std::byte* reserve(std::size_t size) noexcept {
  void* begin = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  return begin == MAP_FAILED ? nullptr : static_cast<std::byte*>(begin);
}

bool commit(std::byte* begin, std::size_t size) noexcept {
  return mprotect(begin, size, PROT_READ | PROT_WRITE) == 0;
}

void release(std::byte* begin, std::size_t size) noexcept { munmap(begin, size); }

#endif

}  // namespace takt::detail::pages
