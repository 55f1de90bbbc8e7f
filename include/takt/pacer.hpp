#pragma once

#include "takt/time.hpp"

namespace takt {

/// What to do in one display frame.
struct Pace {
  int steps = 0;
  float blend = 0;    ///< where to draw, between the previous step (0) and the latest (1)
  Seconds dropped{};  ///< real time that was skipped, because the game could not catch up
};

/// Says how many fixed steps to run in each display frame, at any refresh rate. It reads no clock itself.
class Pacer {
 public:
  /// `max_steps` caps the catch-up in one display frame. A value below 1 is an `Error`.
  explicit Pacer(int frames_per_second, int max_steps = 5);

  /// Call once a display frame, with the real time since the last call. Negative or NaN is an `Error`.
  [[nodiscard]] Pace advance(Seconds elapsed);

  /// Scales the rate of steps from now on. For example, 0.98 lets a network peer catch up without a visible
  /// stall. A factor that is not finite, or not above 0, is an `Error`.
  void set_speed(double factor);

 private:
  double rate_;
  int max_steps_;
  double speed_ = 1;
  double owed_ = 0;    // in steps
  double jitter_ = 0;  // in steps: what rounding to whole steps has held back
};

}  // namespace takt
