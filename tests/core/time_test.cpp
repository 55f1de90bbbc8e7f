#include <cmath>
#include <cstdint>
#include <limits>

#include "core/fixture.hpp"

namespace core::time_test {

struct Time : Fixture {
  Task<> sleep(takt::Seconds duration, const char* name) {
    co_await takt::wait(duration);
    note(name);
  }
};

TEST_F(Time, WaitFramesInFrameTResumesInTPlusN) {
  for (const int count : {5000, 1025, 1024, 1023, 64, 2, 1}) world.spawn(&Fixture::after, this, count, "");
  run(6000);
  EXPECT_LOG("@2 @3 @65 @1024 @1025 @1026 @5001");
}

TEST_F(Time, WaitResumesInTheNearestFrameButAtLeastTheNext) {
  world.spawn(&Time::sleep, this, 1ns, "tiny");
  world.spawn(&Time::sleep, this, frames(2.4), "down");
  world.spawn(&Time::sleep, this, frames(2.6), "up");
  world.spawn(&Time::sleep, this, 1min, "minute");
  run(4000);
  EXPECT_LOG("tiny@2 down@3 up@4 minute@3601");
}

TEST_F(Time, EachOfManySleepersWakesInItsFrameWhileTheWheelWidens) {
  int on_time = 0;
  const auto sleeper = [&](int length) -> Task<> {
    const std::int64_t due = takt::frame() + length;
    co_await takt::wait_frames(length);
    on_time += takt::frame() == due ? 1 : 0;
  };
  for (int i = 0; i < 40'000; ++i) {
    world.spawn(sleeper, 2 + (i % 1300));
    if (i % 1000 == 0) run(1);
  }
  run(1302);
  EXPECT_EQ(on_time, 40'000);
}

TEST_F(Time, ALoopOfWaitsDoesNotDrift) {
  world.spawn([&]() -> Task<> {
    for (int i = 0; i < 1000; ++i) co_await takt::wait(40ms);
    note("plain");
  });
  world.spawn([&]() -> Task<> {
    for (int i = 0; i < 1000; ++i) co_await takt::timeout(40ms, takt::forever());
    note("timeouts");
  });
  run(2500);
  EXPECT_LOG("plain@2401 timeouts@2401");
}

TEST_F(Time, TheRemainderIsCarriedOnlyWithinItsFrameAndItsTask) {
  world.spawn([&]() -> Task<> {
    co_await takt::wait(frames(1.4));
    co_await takt::next_frame();
    co_await sleep(frames(1.4), "later");
  });
  world.spawn([&]() -> Task<> {
    co_await takt::next_frame();
    co_await sleep(frames(1.4), "other");
  });
  run(6);
  EXPECT_LOG("other@3 later@4");
}

TEST_F(Time, ManyTinyWaitsShortenALaterOneByOneFrameAtMost) {
  world.spawn([&]() -> Task<> {
    for (int i = 0; i < 20; ++i) co_await takt::wait(1us);
    co_await sleep(frames(10), "long");
  });
  run(40);
  EXPECT_LOG("long@30");
}

TEST_F(Time, ZeroOrLessCompletesAtOnce) {
  world.spawn([&]() -> Task<> {
    co_await takt::wait_frames(0);
    co_await takt::wait_frames(std::numeric_limits<std::int64_t>::min());
    co_await takt::wait(0s);
    co_await sleep(-1h, "done");
  });
  run(1);
  EXPECT_LOG("done@1");
}

TEST_F(Time, TooLongToCountMeansForever) {
  const auto sleeper = world.spawn([]() -> Task<> {
    co_await takt::any(takt::wait_frames(std::numeric_limits<std::int64_t>::max()),
                       takt::wait_frames(std::numeric_limits<std::uint64_t>::max()),
                       takt::wait(std::chrono::hours::max()), takt::wait(takt::Seconds::max()),
                       takt::wait(frames(std::numeric_limits<double>::infinity())), takt::forever());
  });
  run(2000);
  world.scope().set_speed(1e6);
  run(2000);
  EXPECT_TRUE(sleeper.running());
}

TEST_F(Time, ANaNDurationIsAnError) {
  world.spawn(&Time::sleep, this, frames(std::nan("")), "never");
  EXPECT_ERROR(run(1), "NaN");
}

TEST_F(Time, UntilTestsAtOnceAndThenOnceEveryFrame) {
  world.spawn([&]() -> Task<> {
    co_await takt::until([] { return true; });
    co_await takt::until([&] {
      note("test");
      return takt::frame() == 3;
    });
    note("done");
  });
  run(5);
  EXPECT_LOG("test@1 test@2 test@3 done@3");
}

TEST_F(Time, TheRateSetsTheLengthOfAFrame) {
  takt::World slow{{.frames_per_second = 10}};
  const auto task = slow.spawn([]() -> Task<> {
    EXPECT_EQ(takt::dt(), 0.1);
    co_await takt::wait(2s);
  });
  while (task.running()) slow.step();
  EXPECT_EQ(slow.frame(), 21);
  EXPECT_ERROR(takt::World{{.frames_per_second = 0}}, "frames_per_second");
}

TEST_F(Time, EveryNthIsTheSameAsATestAndAsAWait) {
  world.spawn([&]() -> Task<> {
    for (;; co_await takt::next_frame())
      if (takt::every_nth(7)) note("test");
  });
  world.spawn([&]() -> Task<> {
    for (;;) {
      co_await takt::every_nth(7);
      note("wait");
    }
  });
  run(15);
  EXPECT_LOG("test@7 wait@7 test@14 wait@14");
}

TEST_F(Time, EachDividerIsAPulseOfItsOwn) {
  world.spawn([&]() -> Task<> {
    co_await takt::every_nth(1500);
    co_await takt::every_nth(1);
    co_await takt::every_nth(3);
    note("together");
    co_await takt::every_nth(1);
    note("again");
    co_await takt::every_nth(0);
  });
  EXPECT_ERROR(run(1501), "1 or more");
  EXPECT_LOG("together@1500 again@1501");
}

TEST_F(Time, DuringCallsOnceAFrameAndEndsWhereWaitWould) {
  int calls = 0;
  world.spawn([&]() -> Task<> {
    co_await takt::during(0s, [&] { note("never"); });
    co_await takt::during(frames(2), [&] { note("call"); });
    co_await takt::during(10s, [&] { ++calls; });
    note(calls);
  });
  run(700);
  EXPECT_LOG("call@1 call@2 600@603");
}

TEST_F(Time, OutsideATaskThereIsNoCurrentScopeToAsk) {
  EXPECT_ERROR(static_cast<void>(takt::frame()), "takt::frame() needs a current scope");
  EXPECT_ERROR(static_cast<void>(takt::dt()), "takt::dt() needs a current scope");
  EXPECT_ERROR(static_cast<void>(takt::random()), "takt::random() needs a current scope");
  EXPECT_ERROR(takt::watch("live", live), "takt::watch() needs a current scope");
  EXPECT_ERROR(takt::current_scope(), "needs a current scope");
}

}  // namespace core::time_test
