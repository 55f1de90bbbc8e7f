#pragma once

#include <cstddef>
#include <cstring>

#include "takt/detail/base/asan.hpp"

#ifdef TAKT_ASAN
#include <sanitizer/asan_interface.h>
#endif

// Under AddressSanitizer all bytes but those of live blocks are poisoned, as they would be on the heap.

namespace takt::detail {

#ifdef TAKT_ASAN
inline constexpr bool sanitized = true;
inline void poison(const std::byte* begin, std::size_t size) { ASAN_POISON_MEMORY_REGION(begin, size); }
inline void unpoison(const std::byte* begin, std::size_t size) { ASAN_UNPOISON_MEMORY_REGION(begin, size); }
#else
inline constexpr bool sanitized = false;
inline void poison(const std::byte* /*begin*/, std::size_t /*size*/) {}
inline void unpoison(const std::byte* /*begin*/, std::size_t /*size*/) {}
#endif

/// These two reach what the allocator keeps inside free memory, and leave it poisoned.
template <class T>
T read_free(const std::byte* place) noexcept {
  T value;
  unpoison(place, sizeof value);
  std::memcpy(static_cast<void*>(&value), place, sizeof value);
  poison(place, sizeof value);
  return value;
}

template <class T>
void write_free(std::byte* place, const T& value) noexcept {
  unpoison(place, sizeof value);
  std::memcpy(place, static_cast<const void*>(&value), sizeof value);
  poison(place, sizeof value);
}

}  // namespace takt::detail
