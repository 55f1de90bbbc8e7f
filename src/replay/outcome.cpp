#include "takt/detail/replay/outcome.hpp"

#include <string>
#include <utility>

#include "base/exceptions.hpp"
#include "errors/failure_log.hpp"
#include "takt/input_log.hpp"
#include "takt/world.hpp"

namespace takt::detail {

Outcome Outcome::of(World& world, const std::function<void()>& work) {
  Outcome outcome;
  auto handler = world.on_fault([&](const Fault& fault) { outcome.fault = fault; });
  attempt([&] { work(); },
          [&] { outcome.exception = safe_to_keep(runtime_of(world), std::current_exception()); });
  world.on_fault(std::move(handler));
  return outcome;
}

Outcome Outcome::of_frame(World& world, const std::function<void()>& step) {
  const std::int64_t before = world.frame();
  Outcome outcome = of(world, step);
  const std::int64_t frames = world.frame() - before;
  outcome.advanced = frames == 1;
  if (!outcome.advanced && !outcome.exception) {
    fail("The step function ran " + std::to_string(frames) + " frames after frame " + std::to_string(before) +
         ", and must run exactly one. Call World::step() once in it, and do not step a game that has "
         "finished.");
  }
  return outcome;
}

void Outcome::report(World& world) const {
  if (fault) {
    const auto handler = world.on_fault({});
    world.on_fault(handler);
    if (handler) {
      handler(*fault);
    } else if (!exception) {
      raise(*fault);
    }
  }
  if (exception) std::rethrow_exception(exception);
}

void check_frame(const char* call, std::int64_t frame, std::int64_t first, std::int64_t last) {
  if (frame >= first && frame <= last) return;
  fail(std::string{call} + " was given frame " + std::to_string(frame) + ", and " +
       (first > last ? "there are no frames yet."
                     : "takes frames " + std::to_string(first) + " to " + std::to_string(last) + "."));
}

}  // namespace takt::detail
