#include <cmath>
#include <optional>

#include "core/fixture.hpp"

namespace core::pause_test {

struct Pauses : Fixture {
  void run_paused(int count) {
    const auto pause = scope.pause();
    run(count);
  }

  takt::Scope& scope = world.make<takt::Scope>();
  takt::Scope& child = scope.make<takt::Scope>();
};
using Speed = Pauses;

TEST_F(Pauses, OneBeginsAndEndsBetweenFrames) {
  world.spawn([&]() -> Task<> {
    const auto pause = scope.pause();
    co_await takt::wait_frames(2);
  });
  scope.spawn(&Fixture::tick, this, "own");
  child.spawn(&Fixture::tick, this, "child");
  run(4);
  EXPECT_LOG("own@1 child@1 own@4 child@4");
}

TEST_F(Pauses, AHitStopInsideAStunDoesNotEndTheStun) {
  const auto freeze = [&](int delay, int length) -> Task<> {
    co_await takt::wait_frames(delay);
    const auto pause = scope.pause();
    co_await takt::wait_frames(length);
  };
  world.spawn(freeze, 0, 60);
  world.spawn(freeze, 10, 6);
  scope.spawn(&Fixture::tick, this, "victim");
  run(62);
  EXPECT_LOG("victim@1 victim@62");
}

TEST_F(Pauses, ATokenMovesAndMayOutliveItsScope) {
  std::optional<takt::Scope> brief{std::in_place, world};
  brief->spawn(&Fixture::tick, this, "brief");
  scope.spawn(&Fixture::tick, this, "scope");
  takt::PauseToken token = scope.pause();
  run(1);
  token = brief->pause();
  const takt::PauseToken moved = std::move(token);
  run(1);
  brief.reset();
  run(1);
  EXPECT_LOG("brief@1 scope@2 scope@3");
}

TEST_F(Pauses, TimersStandStillAndTheScopeCountsOnlyItsOwnFrames) {
  scope.spawn([&]() -> Task<> {
    co_await takt::all(after(4, "frames"), takt::wait(frames(4)), takt::every_nth(5));
    note(takt::frame());
  });
  run(2);
  run_paused(1);
  run(1);
  run_paused(2000);
  run(5);
  EXPECT_LOG("frames@2006 5@2006");
}

TEST_F(Pauses, AScopeCountsFromOneInItsFirstFrame) {
  const auto count = [&]() -> Task<> { co_return note(takt::frame()); };
  run(5);
  world.make<takt::Scope>().spawn(count);
  world.spawn([&]() -> Task<> {
    takt::Scope inner;
    inner.spawn(count);
    co_await inner.join();
  });
  run(1);
  EXPECT_LOG("1@6 1@6");
}

TEST_F(Pauses, WhatIsMadeOrSpawnedInAPausedScopeWaits) {
  {
    const auto pause = scope.pause();
    run(1);
    scope.spawn(&Fixture::after, this, 0, "task");
    scope.make<takt::Scope>().spawn(&Fixture::after, this, 0, "nested");
    run(2);
  }
  run(1);
  EXPECT_LOG("task@4 nested@4");
}

TEST_F(Pauses, APulseInFlightIsHiddenAndThenMetOnceByEveryReader) {
  auto& pulse = scope.make<takt::Pulse>();
  scope.spawn([&]() -> Task<> { co_return pulse.emit(); });
  scope.spawn(&Fixture::listen, this, pulse, "own");
  world.spawn(&Fixture::listen, this, pulse, "outsider");
  world.spawn({.phase = Phase::late}, &Fixture::listen, this, pulse, "late");
  run(1);
  run_paused(3);
  EXPECT_FALSE(pulse);
  run(3);
  EXPECT_LOG("late@1 own@5 outsider@5");
}

TEST_F(Pauses, WritesToAPausedScopeWait) {
  auto& signal = child.make<takt::Signal<int>>(1);
  auto& sum = child.make<takt::Sum<int>>();
  auto& events = child.make<takt::Events<int>>();
  for (int i = 2; i <= 3; ++i) {
    signal.set(i);
    sum.add(i);
    events.emit(i);
    run_paused(2);
    EXPECT_EQ(signal.get(), 1);
    EXPECT_FALSE(signal.changed() || sum.get() != 0 || !events.empty());
  }
  run(1);
  EXPECT_EQ(signal.get(), 3);
  EXPECT_EQ(signal.previous(), 1);
  EXPECT_EQ(sum.get(), 5);
  EXPECT_EQ(events.size(), 2U);
}

TEST_F(Pauses, DamageThatStartsAHitStopArrivesThroughAQueueOrTheVictimsOwnSignal) {
  auto& queue = world.make<takt::Queue<int>>();
  auto& own = scope.make<takt::Pulse>();
  auto& foreign = world.make<takt::Pulse>();
  scope.spawn([&]() -> Task<> {
    co_await queue.pop();
    note("queue");
  });
  scope.spawn(&Fixture::listen, this, own, "own");
  scope.spawn(&Fixture::listen, this, foreign, "missed");
  world.spawn([&]() -> Task<> {
    queue.push(1);
    own.emit();
    foreign.emit();
    const auto hit_stop = scope.pause();
    co_await takt::wait_frames(6);
  });
  run(10);
  EXPECT_LOG("queue@8 own@8");
}

TEST_F(Pauses, ASignalBelongsToTheScopeThatIsCurrentOrGiven) {
  takt::Pulse given{scope};
  takt::Pulse* local = nullptr;
  takt::Pulse* made = nullptr;
  scope.spawn([&]() -> Task<> {
    takt::Pulse pulse;
    local = &pulse;
    made = &world.make<takt::Pulse>();
    co_await takt::forever();
  });
  run(1);
  for (takt::Pulse* pulse : {&given, local, made}) pulse->emit();
  run_paused(1);
  EXPECT_FALSE(given || *local);
  EXPECT_TRUE(*made);
}

TEST_F(Pauses, WhatOutlivesAPausedScopePassesToItsParent) {
  std::optional<takt::Scope> middle{std::in_place, world};
  takt::Pulse pulse{*middle};
  takt::Scope inner{*middle};
  const auto pause = middle->pause();
  pulse.emit();
  run(1);
  middle.reset();
  inner.spawn(&Fixture::listen, this, pulse, "met");
  run(2);
  EXPECT_LOG("met@2");
}

TEST_F(Speed, ItScalesWaitAndDtButNotTurns) {
  scope.set_speed(0.25);
  child.set_speed(2);
  child.spawn([&]() -> Task<> {
    EXPECT_EQ(takt::dt(), 0.5 / 60);
    co_await takt::all(after(3, "frames"), takt::wait(frames(3)));
    note(takt::frame());
  });
  run(8);
  EXPECT_LOG("frames@4 7@7");
}

TEST_F(Speed, AChangeAppliesFromTheNextFrameToWaitsUnderWay) {
  scope.spawn([&]() -> Task<> {
    co_await takt::any(takt::forever(), takt::timeout(frames(100), takt::forever()));
    note("done");
  });
  scope.spawn([&]() -> Task<> {
    co_await takt::wait_frames(10);
    scope.set_speed(10);
    EXPECT_EQ(takt::dt(), 1.0 / 60);
  });
  run(30);
  EXPECT_LOG("done@20");
}

TEST_F(Speed, AtZeroTimeStopsAndNoPulseIsLost) {
  auto& pulse = world.make<takt::Pulse>();
  scope.set_speed(0);
  scope.spawn([&]() -> Task<> {
    co_await takt::timeout(frames(2), listen(pulse, "met"));
    note("done");
  });
  run(10);
  pulse.emit();
  run(10);
  scope.set_speed(1);
  run(3);
  EXPECT_LOG("met@11 done@22");
}

TEST_F(Speed, ANegativeOrEndlessFactorIsAnError) {
  for (const double factor : {-1.0, std::nan(""), HUGE_VAL})
    EXPECT_ERROR(scope.set_speed(factor), "from 0 to");
}

}  // namespace core::pause_test
