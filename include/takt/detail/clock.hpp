#pragma once

#include <cstdint>

namespace takt::detail {

/// A scope's time as a function of the world's frame, `now`. Nothing ticks it, so a scope costs nothing per
/// frame. Time is in frames at speed 1.
class Clock {
 public:
  Clock() = default;
  Clock(std::int64_t now, bool paused, double speed) noexcept
      : paused_(paused), missed_(now), paused_at_(now), speed_(speed) {}

  [[nodiscard]] bool paused() const noexcept { return paused_; }
  [[nodiscard]] double speed() const noexcept { return speed_; }
  [[nodiscard]] std::int64_t frame(std::int64_t now) const noexcept {
    return (paused_ ? paused_at_ : now) - missed_;
  }
  [[nodiscard]] double time(std::int64_t now) const noexcept {
    return time_then_ + static_cast<double>(frame(now) - frame_then_) * speed_;
  }

  /// Both apply to the frames after `now`.
  void set_paused(std::int64_t now, bool paused) noexcept {
    missed_ = now - frame(now);
    paused_at_ = now;
    paused_ = paused;
  }
  void set_speed(std::int64_t now, double speed) noexcept {
    time_then_ = time(now);
    frame_then_ = frame(now);
    speed_ = speed;
  }

 private:
  bool paused_ = false;
  std::int64_t missed_ = 0;  // world frames before the scope was made, or while it was paused
  std::int64_t paused_at_ = 0;
  double speed_ = 1;
  std::int64_t frame_then_ = 0;  // at the last change of speed
  double time_then_ = 0;
};

}  // namespace takt::detail
