#include "takt/tween.hpp"

#include "takt/canvas.hpp"

namespace takt::detail {

Color between(const Color& from, const Color& to, float part) noexcept {
  return {between(from.red, to.red, part), between(from.green, to.green, part),
          between(from.blue, to.blue, part), between(from.alpha, to.alpha, part)};
}

void check_toggle_interval(Seconds interval) {
  const bool positive = interval.count() > 0;
  if (!positive) fail("toggle needs an interval above zero. One shorter than a frame switches every frame.");
}

}  // namespace takt::detail
