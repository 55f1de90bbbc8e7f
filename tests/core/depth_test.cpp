#include "core/fixture.hpp"

// Each depth here would overflow a stack of 1 MB if the scheduler recursed.

namespace core::depth_test {

constexpr int depth = 50'000;

struct Depth : Fixture {
  Task<int> calls(int levels, bool fails) {
    const Counted counted{live};
    if (levels > 0) co_return 1 + co_await calls(levels - 1, fails);
    co_await takt::wait_frames(2);
    if (fails) throw std::runtime_error{"at the bottom"};
    co_return 0;
  }

  Task<> forks(int levels) {
    const Counted counted{live};
    if (levels == 0) {
      co_await pulse;
    } else {
      co_await takt::any(forks(levels - 1), takt::forever());
    }
  }

  Task<> owners(int levels) {
    const Counted counted{live};
    takt::Scope scope;
    if (levels > 0) scope.spawn(&Depth::owners, this, levels - 1);
    co_await takt::forever();
  }

  takt::Pulse& pulse = world.make<takt::Pulse>();
};

TEST_F(Depth, AChainOfAwaitsReturns) {
  world.spawn([&]() -> Task<> {
    const int levels = co_await calls(depth, false);
    note(levels);
  });
  run(3);
  EXPECT_LOG(std::to_string(depth) + "@3");
}

TEST_F(Depth, AChainOfAwaitsIsCancelled) {
  const auto task = world.spawn(&Depth::calls, this, depth, false);
  run(1);
  EXPECT_EQ(live, depth + 1);
  task.cancel();
  EXPECT_EQ(live, 0);
}

TEST_F(Depth, AnExceptionClimbsAChainAndTheReportStaysShort) {
  world.spawn(&Depth::calls, this, depth / 5, true);
  run(2);
  const std::string report = step_to_fault();
  EXPECT_THAT(report, testing::HasSubstr("at the bottom"));
  EXPECT_LT(report.size(), 50'000U);
  EXPECT_EQ(live, 0);
}

TEST_F(Depth, ALongRunOfCallsThatReturnAtOnceNeedsNoStack) {
  const auto nothing = []() -> Task<> { co_return; };
  world.spawn([&]() -> Task<> {
    for (int i = 0; i < depth; ++i) co_await nothing();
    note("done");
  });
  run(1);
  EXPECT_LOG("done@1");
}

TEST_F(Depth, NestedRacesAreWokenAndCancelled) {
  const auto task = world.spawn(&Depth::forks, this, depth);
  run(2);
  EXPECT_EQ(live, depth + 1);
  const auto saved = world.snapshot();
  pulse.emit();
  run(1);
  EXPECT_EQ(live, 0);

  world.restore(saved);
  task.cancel();
  EXPECT_EQ(live, -(depth + 1));
}

TEST_F(Depth, TasksThatOwnOneAnotherArePausedAndCancelled) {
  const auto task = world.spawn(&Depth::owners, this, depth);
  run(1);
  EXPECT_EQ(live, depth + 1);
  const auto pause = world.scope().pause();
  run(1);
  task.cancel();
  EXPECT_EQ(live, 0);
}

}  // namespace core::depth_test
