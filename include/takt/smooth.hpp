#pragma once

#include <cstdint>
#include <utility>

namespace takt {
namespace detail {

std::int64_t world_frame();

}  // namespace detail

/// The time that a picture shows: `blend` of the way from the world's previous frame to `frame`.
struct Moment {
  std::int64_t frame = 0;
  float blend = 1;
};

/// A value that is interpolated for drawing, so that it moves evenly on a display faster than the logic. `T`
/// is a position, or any type with `+`, `-` and `* float`.
template <class T>
class Smooth {
 public:
  Smooth() = default;
  Smooth(T value) : before_(value), value_(std::move(value)) {}

  [[nodiscard]] const T& get() const noexcept { return value_; }

  /// Moves there in the course of this frame. It needs a current scope.
  void set(T value) {
    if (const std::int64_t now = detail::world_frame(); std::exchange(frame_, now) != now) before_ = value_;
    value_ = std::move(value);
  }

  /// Jumps there, without interpolation.
  void teleport(T value) { *this = Smooth{std::move(value)}; }

  /// The value to draw.
  [[nodiscard]] T at(Moment moment) const {
    return moment.frame == frame_ ? value_ - (value_ - before_) * (1 - moment.blend) : value_;
  }

 private:
  T before_{};
  T value_{};
  std::int64_t frame_ = -1;  // of the last `set`
};

}  // namespace takt
