#include "takt/check.hpp"

#include <optional>
#include <string>

#include "exceptions.hpp"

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

void Checker::step(World& world, const Run& run) {
  const std::int64_t frame = world.frame() + 1;
  world.snapshot(before_frame_);
  Outcome outcome = run(frame);
  if (!outcome.advanced) return outcome.report(world);
  results_.push_back(result_of(world, outcome));

  world.snapshot(after_frame_);  // a guard must refuse now, before a restore loses the memory

  std::optional<Divergence> divergence;
  const auto run_again = [&](const Snapshot& saved, std::int64_t from) {
    world.restore(saved);
    for (std::int64_t next = from; next <= frame; ++next) {
      outcome = run(next);
      if (!outcome.advanced) outcome.report(world);
      if (!divergence)
        divergence = compare(world, results_[static_cast<std::size_t>(next - start_ - 1)], outcome, from);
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

Checker::Result Checker::result_of(const World& world, const Outcome& outcome) {
  return {world.readings(), world.checksum(), outcome.failed()};
}

std::optional<Divergence> Checker::compare(const World& world, const Result& expected, const Outcome& outcome,
                                           std::int64_t from) {
  if (world.checksum() == expected.checksum && outcome.failed() == expected.failed) return std::nullopt;

  const auto difference = first_difference(expected.readings, world.readings());
  std::string what = "a random stream or the number of scopes has changed, though no watched value has";
  if (outcome.failed() != expected.failed) what = "it fails in only one of the two runs";
  if (difference) what = to_string(*difference);
  const std::int64_t frame = world.frame();
  return Divergence{
      "Frame " + std::to_string(frame) + " differs when run again" +
          (from < frame ? " from frame " + std::to_string(from) : "") + ": " + what +
          ". Look for state outside the world, such as a static variable, a clock or an address.",
      from, frame, difference};
}

}  // namespace takt::detail
