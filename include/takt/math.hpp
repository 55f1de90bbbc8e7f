#pragma once

#include <cmath>
#include <initializer_list>
#include <type_traits>

#include "takt/rules.hpp"

// Just enough geometry for the canvas. All of it gives the same bits on every platform.

namespace takt {

struct Vec2 {
  float x = 0;
  float y = 0;

  bool operator==(const Vec2&) const = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) noexcept { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) noexcept { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) noexcept { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float factor) noexcept { return {a.x * factor, a.y * factor}; }
  friend constexpr Vec2 operator*(float factor, Vec2 a) noexcept { return a * factor; }
  friend constexpr Vec2 operator/(Vec2 a, float divisor) noexcept { return {a.x / divisor, a.y / divisor}; }
  constexpr Vec2& operator+=(Vec2 other) noexcept { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) noexcept { return *this = *this - other; }
  constexpr Vec2& operator*=(float factor) noexcept { return *this = *this * factor; }
};

[[nodiscard]] constexpr float dot(Vec2 a, Vec2 b) noexcept { return a.x * b.x + a.y * b.y; }

namespace detail {

/// Whether the square of this length is past what a `float` holds with all its digits.
inline bool needs_doubles(Vec2 v) noexcept {
  const float square = dot(v, v);
  return (square < 1e-30F || square > 3e38F) && v != Vec2{} && !rules_before(Rules::version_3);
}
inline double length_in_doubles(double x, double y) noexcept { return std::sqrt(x * x + y * y); }

}  // namespace detail

[[nodiscard]] inline float length(Vec2 v) noexcept {
  if (detail::needs_doubles(v)) [[unlikely]]
    return static_cast<float>(detail::length_in_doubles(v.x, v.y));
  return std::sqrt(dot(v, v));
}

/// `v` at length 1. A zero vector stays zero.
[[nodiscard]] inline Vec2 normalized(Vec2 v) noexcept {
  if (detail::needs_doubles(v)) [[unlikely]] {
    const double size = detail::length_in_doubles(v.x, v.y);
    return {static_cast<float>(v.x / size), static_cast<float>(v.y / size)};
  }
  const float size = length(v);
  return size > 0 ? v / size : Vec2{};
}

/// The sine of an angle in turns, where 1 is a full circle, to within 1e-7.
[[nodiscard]] inline float sine(double turns) noexcept {
  double x = turns - std::floor(turns + 0.5);
  if (std::abs(x) > 0.25) x = std::copysign(0.5, x) - x;
  x *= 6.283185307179586;
  double series = 1;
  for (const double divisor : {156.0, 110.0, 72.0, 42.0, 20.0, 6.0})
    series = 1 - x * x * (1 / divisor) * series;
  return static_cast<float>(x * series);
}

/// The unit vector at an angle in turns: 0 is along x, and 0.25 along y.
[[nodiscard]] inline Vec2 direction(double turns) noexcept { return {sine(turns + 0.25), sine(turns)}; }

/// A corner and a size. A negative width reaches to the left, and a negative height up. With a width or
/// height of zero it is empty: it contains and overlaps nothing.
struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  [[nodiscard]] static constexpr Rect around(Vec2 center, Vec2 size) noexcept {
    return {center.x - size.x / 2, center.y - size.y / 2, size.x, size.y};
  }

  bool operator==(const Rect&) const = default;
  [[nodiscard]] constexpr Vec2 center() const noexcept { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] constexpr bool contains(Vec2 point) const noexcept {
    const Rect a = has_plain_size() || takes_any_size_as_plain() ? *this : upright();
    return point.x >= a.x && point.x < a.x + a.width && point.y >= a.y && point.y < a.y + a.height;
  }
  [[nodiscard]] constexpr bool overlaps(const Rect& other) const noexcept {
    if ((has_plain_size() && other.has_plain_size()) || takes_any_size_as_plain()) return crosses(other);
    const Rect a = upright();
    const Rect b = other.upright();
    return a.has_plain_size() && b.has_plain_size() && a.crosses(b);
  }

 private:
  [[nodiscard]] static constexpr bool takes_any_size_as_plain() noexcept {
    return !std::is_constant_evaluated() && detail::rules_before(Rules::version_2);
  }
  [[nodiscard]] constexpr bool has_plain_size() const noexcept { return width > 0 && height > 0; }
  [[nodiscard]] constexpr Rect upright() const noexcept {
    return {width < 0 ? x + width : x, height < 0 ? y + height : y, width < 0 ? -width : width,
            height < 0 ? -height : height};
  }
  [[nodiscard]] constexpr bool crosses(const Rect& other) const noexcept {
    return x < other.x + other.width && other.x < x + width && y < other.y + other.height &&
           other.y < y + height;
  }
};

}  // namespace takt
