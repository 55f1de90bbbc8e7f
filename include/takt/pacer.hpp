#pragma once

#include "takt/time.hpp"

namespace takt {

/// What to do in one display frame.
struct Pace {
  int steps = 0;
  float blend = 0;    ///< how far the picture is from the step before the last, 0, to the last, 1
  Seconds dropped{};  ///< real time that the game gives up, because it cannot catch up
};

/// Runs a fixed step from a loop of any rate. It reads no clock and knows no window.
class Pacer {
 public:
  /// `max_steps` caps the catch-up in one display frame. A value below 1 is an `Error`.
  explicit Pacer(int frames_per_second, int max_steps = 5);

  /// Call once a display frame, with the real time since the last call. Negative or NaN is an `Error`.
  [[nodiscard]] Pace advance(Seconds elapsed);

  /// From now on, runs this many times as fast: 0.98 lets a peer on a network catch up, in even motion.
  /// A factor that is not finite and above 0 is an `Error`.
  void set_speed(double factor);

 private:
  double rate_;
  int max_steps_;
  double speed_ = 1;
  double owed_ = 0;    // in steps
  double jitter_ = 0;  // in steps: what rounding to whole steps has held back
};

}  // namespace takt
