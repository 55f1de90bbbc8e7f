#pragma once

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

}  // namespace takt::detail
