#pragma once

#include <cstdint>

namespace takt::detail {

/// Asks for the cache lines of the first and last of these bytes. Any address will do.
inline void prefetch([[maybe_unused]] const void* address,
                     [[maybe_unused]] std::uintptr_t size = 1) noexcept {
#ifdef __GNUC__
  __builtin_prefetch(address);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may be null
  if (size > 1)
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + size - 1));
#endif
}

}  // namespace takt::detail
