#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace takt::detail::bitmap {

constexpr std::uint64_t bit(std::size_t index) noexcept { return std::uint64_t{1} << (index % 64); }

/// Each gives the bit's earlier value.
inline bool set(std::uint64_t* words, std::size_t index) noexcept {
  const std::uint64_t before = words[index / 64];
  words[index / 64] = before | bit(index);
  return (before & bit(index)) != 0;
}
inline bool clear(std::uint64_t* words, std::size_t index) noexcept {
  const std::uint64_t before = words[index / 64];
  words[index / 64] = before & ~bit(index);
  return (before & bit(index)) != 0;
}

/// The bits from `index` to the end of its word, but not from `end` on.
constexpr std::uint64_t mask(std::size_t index, std::size_t end) noexcept {
  return (end / 64 == index / 64 ? bit(end) - 1 : ~std::uint64_t{0}) & ~(bit(index) - 1);
}

inline void set_range(std::uint64_t* words, std::size_t index, std::size_t end) noexcept {
  for (; index < end; index = (index | 63U) + 1) words[index / 64] |= mask(index, end);
}

inline void flip_range(std::uint64_t* words, std::size_t index, std::size_t end) noexcept {
  for (; index < end; index = (index | 63U) + 1) words[index / 64] ^= mask(index, end);
}

/// The first set bit from `index` on, or `end`.
inline std::size_t find(const std::uint64_t* words, std::size_t index, std::size_t end) noexcept {
  for (; index < end; index = (index | 63U) + 1) {
    if (const std::uint64_t bits = words[index / 64] >> (index % 64))
      return std::min(end, index + static_cast<std::size_t>(std::countr_zero(bits)));
  }
  return end;
}

}  // namespace takt::detail::bitmap
