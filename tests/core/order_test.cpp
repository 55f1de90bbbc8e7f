#include <algorithm>
#include <vector>

#include "core/fixture.hpp"

namespace core::order_test {

using Order = Fixture;

TEST_F(Order, TheFirstFrameIsOne) {
  world.spawn([&]() -> Task<> { co_return note(takt::frame()); });
  EXPECT_EQ(world.frame(), 0);
  run(1);
  EXPECT_LOG("1@1");
}

TEST_F(Order, PhasesRunInOrderAndLogicIsTheDefault) {
  world.spawn({.phase = Phase::late}, &Fixture::tick, this, "late");
  world.spawn({.phase = Phase::physics}, &Fixture::tick, this, "physics");
  world.spawn(&Fixture::tick, this, "logic");
  world.spawn({.phase = Phase::input}, &Fixture::tick, this, "input");
  run(2);
  EXPECT_LOG("input@1 logic@1 physics@1 late@1 input@2 logic@2 physics@2 late@2");
}

TEST_F(Order, TasksRunInTheOrderSpawnedWhateverTheirScope) {
  takt::Scope scope{world};
  world.spawn(&Fixture::tick, this, "a");
  scope.spawn(&Fixture::tick, this, "b");
  world.spawn(&Fixture::tick, this, "c");
  run(2);
  EXPECT_LOG("a@1 b@1 c@1 a@2 b@2 c@2");
}

TEST_F(Order, BranchesRunDepthFirstInTheOrderWritten) {
  world.spawn([&]() -> Task<> { co_await takt::all(tick("a"), takt::any(tick("b"), tick("c")), tick("d")); });
  world.spawn(&Fixture::tick, this, "e");
  run(2);
  EXPECT_LOG("a@1 b@1 c@1 d@1 e@1 a@2 b@2 c@2 d@2 e@2");
}

TEST_F(Order, ItDoesNotMatterWhoFellAsleepOrWasWokenFirst) {
  auto& pulse = world.make<takt::Pulse>();
  world.spawn([&]() -> Task<> {
    co_await takt::wait_frames(2);
    co_await after(2, "a");
  });
  world.spawn(&Fixture::listen, this, pulse, "b");
  world.spawn(&Fixture::after, this, 4, "c");
  world.spawn(&Fixture::listen, this, pulse, "d");
  run(4);
  pulse.emit();
  run(1);
  EXPECT_LOG("a@5 b@5 c@5 d@5");
}

TEST_F(Order, PausingAndRestoringKeepATasksPlace) {
  auto& scope = world.make<takt::Scope>();
  world.spawn(&Fixture::tick, this, "a");
  scope.spawn(&Fixture::tick, this, "b");
  world.spawn(&Fixture::tick, this, "c");
  const auto saved = world.snapshot();
  auto pause = scope.pause();
  run(1);
  pause.release();
  run(1);
  world.restore(saved);
  run(1);
  EXPECT_LOG("a@1 c@1 a@2 b@2 c@2 a@1 b@1 c@1");
}

TEST_F(Order, ItHoldsWhileThousandsOfTasksComeAndGo) {
  std::vector<int> ran;
  std::vector<int> due_in(40);
  int spawned = 0;
  for (std::size_t frame = 1; frame < 30; ++frame) {
    for (int i = 0; i < 300; ++i, ++spawned) {
      const int delay = spawned * 7 % 11;
      ++due_in[frame + static_cast<std::size_t>(delay)];
      world.spawn([&ran, id = spawned, delay]() -> Task<> {
        co_await takt::wait_frames(delay);
        ran.push_back(id);
      });
    }
    ran.clear();
    run(1);
    ASSERT_TRUE(std::ranges::is_sorted(ran));
    ASSERT_EQ(std::ssize(ran), due_in[frame]);
  }
}

TEST_F(Order, CallsReturnsAndTheEndsOfCombinatorsTakeNoTime) {
  world.spawn([&]() -> Task<> {
    co_await after(0, "call");
    co_await takt::any(after(0, "any"), takt::forever());
    co_await takt::all(after(0, "all"), after(1, "slow"));
    note("end");
  });
  run(2);
  EXPECT_LOG("call@1 any@1 all@1 slow@2 end@2");
}

TEST_F(Order, AWaiterOnAHandleGoesOnAtItsFirstTurnAfterTheEnd) {
  takt::TaskHandle worker;
  const auto waiter = [&](const char* name) -> Task<> {
    co_await worker;
    note(name);
  };
  world.spawn(waiter, "earlier");
  worker = world.spawn(&Fixture::after, this, 1, "worker");
  world.spawn(waiter, "later");
  run(3);
  EXPECT_LOG("worker@2 later@2 earlier@3");
}

TEST_F(Order, AHandleIsOverAtOnceHoweverItsTaskEnded) {
  world.on_fault([](const takt::Fault&) {});
  const auto returned = world.spawn(&Fixture::after, this, 0, "returned");
  const auto threw = world.spawn(throw_after, 0, "threw");
  const auto cancelled = world.spawn(&Fixture::hold, this, "cancelled");
  world.spawn([&]() -> Task<> {
    cancelled.cancel();
    const takt::TaskHandle dead;
    co_await takt::all(returned, threw, cancelled, dead);
    note("on");
  });
  run(1);
  EXPECT_LOG("returned@1 cancelled@1 on@1");
}

TEST_F(Order, JoinWaitsForTheLastTaskOfAScope) {
  world.spawn([&]() -> Task<> {
    takt::Scope wave;
    co_await wave.join();
    note("empty");
    wave.spawn(&Fixture::after, this, 2, "slow");
    wave.spawn(&Fixture::after, this, 1, "quick");
    co_await wave.join();
    note("joined");
  });
  run(4);
  EXPECT_LOG("empty@1 quick@2 slow@3 joined@4");
}

TEST_F(Order, JoinEndsWhenTheScopeIsDestroyed) {
  std::optional<takt::Scope> scope{std::in_place, world};
  scope->spawn(&Fixture::hold, this, "held");
  world.spawn([&]() -> Task<> {
    co_await scope->join();
    note("joined");
  });
  run(1);
  scope.reset();
  run(1);
  EXPECT_LOG("held@1 joined@2");
}

TEST_F(Order, WaitingForOnesOwnEndIsAnError) {
  takt::TaskHandle self;
  self = world.spawn([&]() -> Task<> { co_await self; });
  EXPECT_ERROR(run(1), "cannot wait for its own end");
  world.spawn([]() -> Task<> { co_await takt::current_scope().join(); });
  EXPECT_ERROR(run(1), "cannot join the scope that it lives in");
}

}  // namespace core::order_test
