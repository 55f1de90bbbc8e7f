// Explores a game that has its own loop and its own type of input.
#include "explorer/search.hpp"

namespace takt::detail {
namespace explorer {
namespace {

class StepperSubject final : public Subject {
 public:
  StepperSubject(const std::function<ChoiceStepper(World&)>& make, const WorldOptions& options)
      : world_(options), stepper_(make(world_)) {}

  World& world() override { return world_; }
  void step(const Move& move, Deliveries deliveries) override { stepper_.step(move[0], deliveries); }
  std::vector<Delivery> collect() override { return stepper_.collect(); }

 private:
  World world_;
  ChoiceStepper stepper_;
};

}  // namespace
}  // namespace explorer

Exploration<InputLog<std::size_t>> explore_choices(const std::function<ChoiceStepper(World&)>& make,
                                                   std::size_t count, const ExploreOptions& options,
                                                   const CrashHandler<InputLog<std::size_t>>& on_crash) {
  using explorer::Path;
  if (count == 0) fail("explore() was given no inputs to try. Give at least the one that does nothing.");
  if (options.start.index() != 0)
    fail("ExploreOptions::start is for a Game. Have the function that makes the stepper play that far.");
  if (!options.pool.empty()) fail("ExploreOptions::pool is for a Game, as it holds replays.");
  WorldOptions world = options.world;
  world.executor = nullptr;

  std::atomic<std::int64_t> start = 0;
  const auto make_subject = [&] {
    auto subject = std::make_unique<explorer::StepperSubject>(make, world);
    start = subject->world().frame();
    return subject;
  };
  const auto numbered = [&](const Exploration<Path>& found) {
    return with_records<InputLog<std::size_t>>(found, [&](const auto& finding) {
      InputLog<std::size_t> log{start};
      for (const explorer::Tick& tick : finding.replay) log.push(tick.move[0], tick.deliveries());
      return log;
    });
  };
  CrashHandler<Path> on_path_crash;
  if (on_crash) on_path_crash = [&](const Exploration<Path>& found) { on_crash(numbered(found)); };
  return numbered(explorer::run_search({make_subject, {.choices = count}, on_path_crash}, options));
}

}  // namespace takt::detail
