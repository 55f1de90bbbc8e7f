#pragma once

#include <cstdint>

namespace workloads {

using Count = std::int64_t;

/// The same numbers for every contender, on every platform.
class Dice {
 public:
  explicit Dice(Count seed = 0) : state_(static_cast<std::uint32_t>(seed) * 2654435761U) {}

  int roll(Count sides) {
    state_ = state_ * 1664525U + 1013904223U;
    return static_cast<int>((Count{state_} * sides) >> 32U);
  }

 private:
  std::uint32_t state_;
};

}  // namespace workloads
