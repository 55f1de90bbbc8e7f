#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "takt/detail/world/fingerprint.hpp"
#include "takt/divergence.hpp"
#include "takt/input_log.hpp"
#include "takt/stepper.hpp"

namespace takt {
namespace detail {

/// Runs each frame twice, and each stretch of frames once more.
class Checker {
 public:
  using Run = std::function<Outcome(std::int64_t frame)>;

  /// Call before each frame. True if that frame starts a stretch, so that no earlier input is needed.
  bool prepare(const World& world);
  /// With a `simulation`, it also compares what that would draw.
  void step(World& world, const Simulation* simulation, const Run& run);

 private:
  struct Result {
    std::vector<Reading> readings;
    std::uint64_t checksum;
    bool failed;
    std::uint64_t fingerprint;
    Parts parts;
    Picture picture;
  };

  static Result result_of(const World& world, const Simulation* simulation, const Outcome& outcome);
  static std::optional<Divergence> compare(const World& world, const Result& expected, const Result& actual,
                                           std::int64_t from);
  bool draws_by_a_clock(World& world, const Simulation& simulation);

  Snapshot before_stretch_;
  Snapshot before_frame_;
  Snapshot after_frame_;
  std::int64_t start_ = 0;
  std::optional<std::uint64_t> first_picture_;  // at `start_`
  std::vector<Result> results_;                 // of the frames after `start_`
};

}  // namespace detail

/// Wraps `stepper` in a test of determinism: each frame is run, rolled back and run again. Every 60 frames it
/// also runs those 60 again, to catch a difference that takes a while to reach a watched value.
///
/// Where two runs differ in a watched value, the fingerprint or whether they fail, its step throws a
/// `Divergence`. The frame has then run, and the world stays usable.
template <class In>
Stepper<In> checked(Stepper<In> stepper) {
  struct State {
    Stepper<In> inner;
    detail::Checker checker;
    InputLog<In> inputs;
  };
  const auto state = std::make_shared<State>(State{stepper, {}, InputLog<In>{}});
  stepper.step_ = [state](const In& input, Deliveries deliveries) {
    World& world = state->inner.world();
    if (state->checker.prepare(world)) state->inputs = InputLog<In>{world.frame()};
    state->inputs.truncate(world.frame());
    state->inputs.push(input, deliveries);
    state->checker.step(world, state->inner.simulation_, [&](std::int64_t frame) {
      return attempt_frame(state->inner, state->inputs.input(frame), state->inputs.deliveries(frame));
    });
  };
  return stepper;
}

}  // namespace takt
