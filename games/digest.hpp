#pragma once

#include <bit>
#include <cstdint>

#include "takt/math.hpp"

namespace games {

/// Folds many values into one to watch, so that the checksum covers them. It rounds each to a float. These
/// four games keep it, since their replays hold its values; a new game uses `takt::Digest`.
class Digest {
 public:
  template <class... Values>
  Digest& add(const Values&... values) {
    (add_one(values), ...);
    return *this;
  }

  [[nodiscard]] std::uint64_t value() const { return sum_; }

 private:
  void add_one(takt::Vec2 point) { add(point.x, point.y); }
  void add_one(auto number) {
    sum_ = (sum_ * 1099511628211) + std::bit_cast<std::uint32_t>(static_cast<float>(number));
  }

  std::uint64_t sum_ = 0;
};

}  // namespace games
