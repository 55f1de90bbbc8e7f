#pragma once

#include <algorithm>

#include "takt/math.hpp"

namespace takt::kit {

[[nodiscard]] inline float distance(Vec2 a, Vec2 b) noexcept { return length(a - b); }

/// `from` at 0, and exactly `to` at 1.
[[nodiscard]] constexpr Vec2 lerp(Vec2 from, Vec2 to, float part) noexcept {
  return (from * (1 - part)) + (to * part);
}

/// A step of at most `most` from `from`, which ends exactly on `to` once that is near enough.
[[nodiscard]] inline Vec2 towards(Vec2 from, Vec2 to, float most) noexcept {
  return distance(from, to) <= most ? to : from + (normalized(to - from) * most);
}
[[nodiscard]] constexpr float towards(float from, float to, float most) noexcept {
  return std::max(from - most, std::min(to, from + most));
}

/// The point of `area` that is nearest to `point`.
[[nodiscard]] constexpr Vec2 clamped(Vec2 point, const Rect& area) noexcept {
  return {std::max(area.x, std::min(point.x, area.x + area.width)),
          std::max(area.y, std::min(point.y, area.y + area.height))};
}

}  // namespace takt::kit
