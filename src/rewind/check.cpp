#include "takt/check.hpp"

#include <string>

#include "base/exceptions.hpp"
#include "takt/simulation.hpp"

namespace takt::detail {
namespace {

constexpr std::size_t stretch = 60;

}  // namespace

bool Checker::prepare(const World& world) {
  // After a seek or a load, the results are those of other frames.
  if (world.frame() != start_ + std::ssize(results_)) results_.clear();
  if (!results_.empty()) return false;
  start_ = world.frame();
  world.snapshot(before_stretch_);
  return true;
}

void Checker::step(World& world, const Simulation* simulation, const Run& run) {
  const std::int64_t frame = world.frame() + 1;
  if (simulation && results_.empty()) first_picture_ = picture_of(*simulation, false).digest;
  world.snapshot(before_frame_);
  Outcome outcome = run(frame);
  if (!outcome.advanced) return outcome.report(world);
  results_.push_back(result_of(world, simulation, outcome));

  world.snapshot(after_frame_);  // a guard must refuse now, before a restore loses the memory

  std::optional<Divergence> divergence;
  const auto run_again = [&](const Snapshot& saved, std::int64_t from) {
    world.restore(saved);
    for (std::int64_t next = from; next <= frame; ++next) {
      outcome = run(next);
      if (!outcome.advanced) outcome.report(world);
      if (divergence) continue;
      const Result& expected = results_[static_cast<std::size_t>(next - start_ - 1)];
      Result actual = result_of(world, simulation, outcome);
      if (actual.picture.digest && expected.picture.digest &&
          actual.picture.digest != expected.picture.digest && draws_by_a_clock(world, *simulation))
        actual.picture.digest.reset();
      divergence = compare(world, expected, actual, from);
    }
  };
  run_again(before_frame_, frame);
  if (!divergence && results_.size() >= stretch) {
    run_again(before_stretch_, start_ + 1);
    // The inbox takes the requests of that run for new ones, and would start their work again.
    if (!divergence) world.restore(after_frame_);
  }

  if (divergence || results_.size() >= stretch) results_.clear();
  if (divergence) raise(*divergence);
  outcome.report(world);
}

Checker::Result Checker::result_of(const World& world, const Simulation* simulation, const Outcome& outcome) {
  Result result{world.readings(), world.checksum(), outcome.failed(), 0, {}, {}};
  result.fingerprint = fingerprint_of(world, &result.parts);
  if (simulation) result.picture = picture_of(*simulation, true);
  return result;
}

// Two pictures differ. If one state does not give the same picture now as it did, the world is not to blame.
bool Checker::draws_by_a_clock(World& world, const Simulation& simulation) {
  const Snapshot present = world.snapshot();
  bool changes = false;
  for (const auto& [saved, digest] :
       {std::pair{&after_frame_, results_.back().picture.digest}, {&before_stretch_, first_picture_}}) {
    world.restore(*saved);
    changes = changes || (digest && picture_of(simulation, false).digest != digest);
  }
  world.restore(present);
  if (changes) leave_picture_out(simulation);
  return changes;
}

std::optional<Divergence> Checker::compare(const World& world, const Result& expected, const Result& actual,
                                           std::int64_t from) {
  const bool same_picture =
      !expected.picture.digest || !actual.picture.digest || expected.picture.digest == actual.picture.digest;
  const bool same_world = actual.checksum == expected.checksum && actual.fingerprint == expected.fingerprint;
  if (same_world && same_picture && actual.failed == expected.failed) return std::nullopt;

  const auto difference = first_difference(expected.readings, actual.readings);
  std::string what =
      same_world ? name_difference(named(world, actual.picture.calls), named(world, expected.picture.calls))
                 : name_difference(named(world, actual.parts), named(world, expected.parts));
  if (actual.failed != expected.failed) what = "it fails in only one of the two runs";
  if (difference) what = to_string(*difference);
  const std::int64_t frame = world.frame();
  return Divergence{
      "Frame " + std::to_string(frame) + " differs when run again" +
          (from < frame ? " from frame " + std::to_string(from) : "") + ": " + what +
          ". Look for state outside the world, such as a static variable, a clock or an address.",
      from, frame, difference};
}

}  // namespace takt::detail
