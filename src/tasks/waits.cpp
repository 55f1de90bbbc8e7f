#include "takt/waits.hpp"

#include <cmath>

#include "tasks/runtime.hpp"

namespace takt {
namespace detail {
namespace {

constexpr std::int64_t for_ever = frames_until(Poll::sleep);

const Clock& running_clock() noexcept { return current_context->task->scope->clock; }
std::int64_t running_frame() noexcept {
  return running_clock().running_frame(running_runtime().state->scheduler.frame());
}

Poll sleep_for(std::int64_t frames) noexcept { return Poll{std::clamp<std::int64_t>(frames, 0, for_ever)}; }

Awaited frames_to_go(std::int64_t frames) noexcept {
  if (frames <= 0) return {};
  if (frames > for_ever / 2) return {Awaited::Kind::never};
  return {.kind = Awaited::Kind::frames, .count = frames};
}

}  // namespace

Poll Frames::poll(Line& /*line*/) {
  const std::int64_t now = running_frame();
  if (std::exchange(started_, true)) return Poll{std::max<std::int64_t>(frames_ - now, 0)};
  return Poll{std::exchange(frames_, now + frames_)};
}

Awaited Frames::describe(const Clock& clock, std::int64_t now) const noexcept {
  return started_ ? frames_to_go(frames_ - clock.frame(now)) : Awaited{};
}

Countdown::Countdown(Seconds duration) : time_(duration.count()) {
  if (std::isnan(time_)) fail("A duration is NaN. Look for a division by zero where it is computed.");
}

std::int64_t Countdown::frames_left() noexcept {
  Runtime& runtime = running_runtime();
  const double now = running_clock().time(runtime.state->scheduler.frame());
  const double step = running_clock().speed();

  if (!std::exchange(started_, true)) {
    if (time_ <= 0) return 0;
    time_ = now + (time_ * runtime.frames_per_second) + runtime.turn.carry();
  } else if (now + (step / 2) > time_) {
    // Waits shorter than a frame fall behind for good. The limit keeps them from eating into a later one.
    runtime.turn.carry() = std::max(time_ - now, -step);
    return 0;
  }
  if (step == 0) return for_ever;
  // Rounded down a hair, since an early poll is harmless and a late one is not.
  const double frames = ((time_ - now) / step) + 0.499;
  return static_cast<std::int64_t>(std::clamp(frames, 1.0, static_cast<double>(for_ever)));
}

Awaited Countdown::describe(const Clock& clock, std::int64_t now) const noexcept {
  if (!started_) return {};
  if (clock.speed() == 0) return {Awaited::Kind::stopped_time};
  const double frames = ((time_ - clock.time(now)) / clock.speed()) + 0.5;
  return frames_to_go(static_cast<std::int64_t>(std::clamp(frames, 1.0, static_cast<double>(for_ever))));
}

Poll Delay::poll(Line& /*line*/) { return sleep_for(countdown_.frames_left()); }

Awaited Delay::describe(const Clock& clock, std::int64_t now) const noexcept {
  return countdown_.describe(clock, now);
}

Divider::Divider(std::int64_t n) : n_(n) {
  if (n < 1) fail("every_nth(n) needs an n of 1 or more.");
}

Poll Divider::poll(Line& /*line*/) {
  const std::int64_t past = running_frame() % n_;
  if (past == 0 && see_next(running_runtime().turn.seen().of_divider(n_), 1) == 0) return Poll::done;
  return sleep_for(n_ - past);
}

Awaited Divider::describe(const Clock& clock, std::int64_t now) const noexcept {
  return frames_to_go(n_ - (clock.frame(now) % n_));
}

}  // namespace detail

std::int64_t frame() {
  const detail::ScopeNode& scope = detail::current_node("takt::frame()");
  return scope.clock.frame(scope.runtime->state->scheduler.frame());
}

double dt() {
  const detail::ScopeNode& scope = detail::current_node("takt::dt()");
  return scope.clock.speed() / scope.runtime->frames_per_second;
}

}  // namespace takt
