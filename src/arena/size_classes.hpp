#pragma once

#include <bit>
#include <cstddef>

// The sizes of small blocks: every multiple of 16 bytes up to 512, then eight steps to each doubling.

namespace takt::detail::size_classes {

inline constexpr std::size_t even_steps = 32;
inline constexpr std::size_t even_limit = even_steps * 16;
inline constexpr std::size_t largest = 4096;

/// The smallest class that holds `size` bytes, which must not be 0.
constexpr std::size_t of(std::size_t size) noexcept {
  const std::size_t last = (size - 1) / 16;
  if (last < even_steps) [[likely]]
    return last;
  const auto doublings = static_cast<std::size_t>(std::bit_width(last / even_steps)) - 1;
  return even_steps + (8 * doublings) + (last >> (doublings + 2)) - 8;
}

constexpr std::size_t size(std::size_t size_class) noexcept {
  if (size_class < even_steps) [[likely]]
    return (size_class + 1) * 16;
  const std::size_t step = size_class - even_steps;
  return (9 + (step % 8)) << ((step / 8) + 6);
}

inline constexpr std::size_t count = of(largest) + 1;

static_assert(size(of(512)) == 512 && size(of(513)) == 576 && size(of(1025)) == 1152);
static_assert(size(count - 1) == largest);

}  // namespace takt::detail::size_classes
