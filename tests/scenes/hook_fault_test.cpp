#include <optional>
#include <stdexcept>
#include <string>
#include <takt/gameplay.hpp>

#include "support/errors.hpp"

namespace hook_fault_test {

struct BadEntry : takt::Scene<> {
  void enter() override { throw std::runtime_error{"no way in"}; }
};

struct BadExit : takt::Scene<> {
  void leave() override { throw std::runtime_error{"no way out"}; }
};

struct Unbuildable : takt::Scene<> {
  Unbuildable() { throw std::runtime_error{"no plan"}; }
};

template <class Next>
struct Opener : takt::Scene<> {
  takt::Task<> run() override {
    co_await takt::wait_frames(2);
    co_await scenes().template ask<Next>();
    takt::watch("went on", [] { return true; });
    co_await takt::forever();
  }
};

template <class First>
takt::Game game_of() {
  takt::Game game;
  game.scenes.add<First>("first");
  return game;
}

TEST(HookFault, AnEnterThatThrowsIsAFaultWithItsFrameAndItsScene) {
  takt::Simulation simulation{game_of<Opener<BadEntry>>()};
  simulation.step();
  simulation.step();
  EXPECT_ERROR(simulation.step(), "BadEntry::enter' failed in frame 3: no way in");
  simulation.step();
  EXPECT_ERROR(takt::Simulation{game_of<BadEntry>()}, "failed in frame 0: no way in");
}

TEST(HookFault, ASceneThatCannotBeConstructedLeavesTheOneBeneathRunning) {
  takt::Simulation simulation{game_of<Opener<Unbuildable>>()};
  simulation.step();
  simulation.step();
  EXPECT_ERROR(simulation.step(), "Unbuildable' failed in frame 3: no plan");
  simulation.step();
  EXPECT_EQ(simulation.world().readings().size(), 1U);
}

TEST(HookFault, ALeaveThatThrowsAsTheGameEndsIsReported) {
  std::string heard;
  takt::Simulation{game_of<BadExit>()}.world().on_fault(
      [&](const takt::Fault& fault) { heard = fault.what(); });
  EXPECT_THAT(heard, testing::HasSubstr("BadExit::leave' failed in frame 0: no way out"));

  testing::internal::CaptureStderr();
  static_cast<void>(takt::Simulation{game_of<BadExit>()});
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("no way out"));
}

}  // namespace hook_fault_test
