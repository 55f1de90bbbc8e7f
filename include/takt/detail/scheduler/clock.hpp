#pragma once

#include <cstdint>

namespace takt::detail {

/// A scope's time as a function of the world's frame, `now`. Nothing ticks it, so a scope costs nothing per
/// frame. Time is in frames at speed 1.
class Clock {
 public:
  Clock() = default;
  Clock(std::int64_t now, bool paused, double speed) noexcept : missed_(now), speed_(speed) {
    set_paused(now, paused);
  }

  [[nodiscard]] bool paused() const noexcept { return missed_ < 0; }
  [[nodiscard]] double speed() const noexcept { return speed_; }
  [[nodiscard]] std::int64_t frame(std::int64_t now) const noexcept {
    return paused() ? ~missed_ : running_frame(now);
  }
  /// For a clock that is not paused.
  [[nodiscard]] std::int64_t running_frame(std::int64_t now) const noexcept { return now - missed_; }
  [[nodiscard]] double time(std::int64_t now) const noexcept {
    return time_then_ + static_cast<double>(frame(now) - frame_then_) * speed_;
  }

  /// Both apply to the frames after `now`.
  void set_paused(std::int64_t now, bool paused) noexcept {
    missed_ = paused ? ~frame(now) : now - frame(now);
  }
  void set_speed(std::int64_t now, double speed) noexcept {
    time_then_ = time(now);
    frame_then_ = frame(now);
    speed_ = speed;
  }

 private:
  // The world's frames before the scope was made, or while it was paused. During a pause it is instead the
  // frame at which the clock stands, inverted.
  std::int64_t missed_ = 0;
  double speed_ = 1;
  std::int64_t frame_then_ = 0;  // at the last change of speed
  double time_then_ = 0;
};

}  // namespace takt::detail
