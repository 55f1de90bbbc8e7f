#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace takt::detail {

/// One step of the SplitMix64 generator. It gives the random streams and the checksum, whose results are
/// stored in replays and so must never change.
constexpr std::uint64_t split_mix(std::uint64_t& state) noexcept {
  std::uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31U);
}

/// Folds `bits` into a checksum or a digest.
constexpr std::uint64_t mixed(std::uint64_t sum, std::uint64_t bits) noexcept {
  std::uint64_t state = sum ^ bits;
  return split_mix(state);
}

/// Processors differ in the sign and payload that they give a NaN, so all give the same bits here.
inline std::uint64_t bits_of(double value) noexcept {
  return std::isnan(value) ? 0x7ff8000000000000 : std::bit_cast<std::uint64_t>(value);
}

}  // namespace takt::detail
