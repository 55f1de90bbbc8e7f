#include "takt/tween.hpp"

#include "takt/canvas.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

Color between(const Color& from, const Color& to, float part) noexcept {
  return {between(from.red, to.red, part), between(from.green, to.green, part),
          between(from.blue, to.blue, part), between(from.alpha, to.alpha, part)};
}

Seconds tween_head_start() noexcept {
  constexpr double rounding_error = 1e-6;
  Runtime& runtime = running_runtime();
  const double frames = -runtime.turn.carry();
  if (rules_before(Rules::version_2) || std::abs(frames) < rounding_error) return {};
  return Seconds{frames / runtime.frames_per_second};
}

void check_toggle_interval(Seconds interval) {
  const bool positive = interval.count() > 0;
  if (!positive) fail("toggle needs an interval above zero. One shorter than a frame switches every frame.");
}

}  // namespace takt::detail
