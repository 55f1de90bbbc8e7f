#include "takt/pacer.hpp"

#include <algorithm>
#include <cmath>

#include "takt/error.hpp"

namespace takt {

Pacer::Pacer(int frames_per_second, int max_steps) : rate_(frames_per_second), max_steps_(max_steps) {
  if (frames_per_second < 1 || max_steps < 1)
    detail::fail("A Pacer's rate and most steps must be 1 or more.");
}

void Pacer::set_speed(double factor) {
  if (!std::isfinite(factor) || factor <= 0) detail::fail("A Pacer's speed must be finite and above 0.");
  speed_ = factor;
}

Pace Pacer::advance(Seconds elapsed) {
  if (!std::isfinite(elapsed.count()) || elapsed.count() < 0)
    detail::fail("Pacer::advance takes a finite time that is not negative. Use a steady clock.");

  // A display at the logic's own rate would, by noise alone, run no step in one frame and two in the next.
  // So a time close to whole steps counts as whole. Noise cancels out, but a display that is a little off
  // runs up a debt. That is paid in small parts, which the blend shows as even motion.
  double steps = elapsed.count() * rate_;
  if (const double whole = std::round(steps); whole >= 1 && std::abs(steps - whole) < 0.06) {
    jitter_ += steps - whole;
    const double paid = (jitter_ - std::clamp(jitter_, -0.25, 0.25)) / 16;
    jitter_ -= paid;
    steps = whole + paid;
  }

  steps *= speed_;
  const double due = std::floor(owed_ + steps);
  owed_ += steps - due;
  const double run = std::min<double>(due, max_steps_);
  return {static_cast<int>(run), static_cast<float>(owed_), Seconds{(due - run) / rate_}};
}

}  // namespace takt
