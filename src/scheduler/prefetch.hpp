#pragma once

#include <bit>
#include <cstdint>

namespace takt::detail {

/// Asks for the cache lines of the first and last of these bytes. Any address will do.
inline void prefetch([[maybe_unused]] const void* address,
                     [[maybe_unused]] std::uintptr_t size = 1) noexcept {
#ifdef __GNUC__
  __builtin_prefetch(address);
  const std::uintptr_t last = reinterpret_cast<std::uintptr_t>(address) + size - 1;
  if (size > 1) __builtin_prefetch(std::bit_cast<const void*>(last));
#endif
}

}  // namespace takt::detail
