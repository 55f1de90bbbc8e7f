#pragma once

#include "takt/math.hpp"

namespace takt::kit {

[[nodiscard]] inline float distance(Vec2 a, Vec2 b) noexcept { return length(a - b); }

/// `from` at 0, and exactly `to` at 1.
[[nodiscard]] constexpr Vec2 lerp(Vec2 from, Vec2 to, float part) noexcept {
  return (from * (1 - part)) + (to * part);
}

}  // namespace takt::kit
