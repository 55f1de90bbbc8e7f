#include <optional>

#include "core/fixture.hpp"

namespace core::rewind_test {

using Rewind = Fixture;

TEST_F(Rewind, AHalfFinishedWorldContinuesTheSameFromEveryFrame) {
  auto& scope = world.make<takt::Scope>();
  auto& events = scope.make<takt::Events<takt::string>>();
  scope.spawn([&]() -> Task<> {
    for (takt::string text;;) {
      co_await takt::any(takt::wait(25ms), tick("t"));
      text += std::to_string(takt::random(0, 99'999));
      events.emit(text);
    }
  });
  world.spawn([&]() -> Task<> {
    for (;;) {
      const auto text = co_await events;
      note(text);
      const auto pause = scope.pause();
      co_await takt::wait_frames(takt::random(1, 3));
    }
  });
  takt::Snapshot saved;
  for (int frame = 0; frame < 20; ++frame, run(1)) {
    take_log();
    world.snapshot(saved);
    run(12);
    const std::string first = take_log();
    ASSERT_NE(first, "");
    world.restore(saved);
    ASSERT_EQ(world.frame(), frame);
    run(12);
    EXPECT_LOG(first);
    world.restore(saved);
  }
}

TEST_F(Rewind, ItRunsNoConstructorOrDestructorAndGoesForwardToo) {
  const auto before = world.snapshot();
  const auto task = world.spawn(&Fixture::hold, this, "destroyed");
  world.make<Counted>(live);
  run(1);
  const auto later = world.snapshot();
  world.restore(before);
  EXPECT_FALSE(task.running());
  world.restore(later);
  EXPECT_EQ(live, 1);
  EXPECT_LOG("");
  task.cancel();
  EXPECT_LOG("destroyed@1");
}

TEST_F(Rewind, AWriteThatHasYetToTakeEffectIsPartOfTheSnapshot) {
  auto& signal = world.make<takt::Signal<int>>();
  signal.set(1);
  const auto saved = world.snapshot();
  signal.set(2);
  run(1);
  world.restore(saved);
  run(1);
  EXPECT_EQ(signal.get(), 1);
}

TEST_F(Rewind, AHandleFromAnAbandonedFutureNeverNamesAnotherTask) {
  const auto saved = world.snapshot();
  const auto abandoned = world.spawn(&Fixture::tick, this, "abandoned");
  world.restore(saved);
  world.spawn(&Fixture::tick, this, "new");
  EXPECT_FALSE(abandoned.running());
  abandoned.cancel();
  run(1);
  EXPECT_LOG("new@1");
}

TEST_F(Rewind, APoolHandleWorksAgainAndLaterOnesRepeat) {
  auto& pool = world.make<takt::Pool<int>>();
  const auto old = pool.add(1);
  const auto saved = world.snapshot();
  const auto next = pool.add(2);
  pool.remove(old);
  run(1);
  world.restore(saved);
  EXPECT_EQ(*pool.get(old), 1);
  EXPECT_EQ(pool.add(2), next);
}

TEST_F(Rewind, MemoryOutsideTheArenaRewindsOnlyIfTracked) {
  int tracked = 1;
  int plain = 1;
  world.track(tracked);
  const auto saved = world.snapshot();
  tracked = plain = 2;
  world.restore(saved);
  EXPECT_EQ(std::pair(tracked, plain), std::pair(1, 2));
}

TEST_F(Rewind, ItIsRefusedDuringAStep) {
  const auto saved = world.snapshot();
  world.spawn([&]() -> Task<> {
    EXPECT_ERROR(static_cast<void>(world.snapshot()), "during a step");
    EXPECT_ERROR(world.restore(saved), "during a step");
    co_return note("on");
  });
  run(1);
  EXPECT_LOG("on@1");
}

TEST_F(Rewind, AnEmptySnapshotAndOneOfAnotherWorldAreRefused) {
  const takt::World other;
  const auto of_the_dead = takt::World{}.snapshot();
  run(1);
  EXPECT_ERROR(world.restore(other.snapshot()), "another world");
  EXPECT_ERROR(world.restore(of_the_dead), "another world");
  EXPECT_ERROR(world.restore(takt::Snapshot{}), "empty");
  EXPECT_EQ(world.frame(), 1);
}

TEST_F(Rewind, ItIsRefusedWhileSomethingOfTheWorldLivesOutsideTheArena) {
  auto saved = world.snapshot();
  run(1);
  const auto expect_refusal = [&](const auto& /*outsider*/, const std::string& kind) {
    EXPECT_ERROR(world.snapshot(saved), kind + " of this world that lives outside the arena");
    EXPECT_ERROR(world.restore(saved), kind + " of this world that lives outside the arena");
  };
  expect_refusal(takt::Signal<int>{world}, "signal");
  expect_refusal(takt::Pool<int>{world}, "pool");
  expect_refusal(takt::Scope{world}, "scope");
  expect_refusal(world.scope().pause(), "pause token");
  EXPECT_EQ(world.frame(), 1);
  world.restore(saved);
  EXPECT_EQ(world.frame(), 0);
}

TEST_F(Rewind, APauseTokenMovedIntoTheArenaRewinds) {
  world.spawn(&Fixture::tick, this, "tick");
  auto& token = world.make<takt::PauseToken>(world.scope().pause());
  const auto saved = world.snapshot();
  token.release();
  run(1);
  world.restore(saved);
  run(2);
  EXPECT_LOG("tick@1");
}

}  // namespace core::rewind_test
