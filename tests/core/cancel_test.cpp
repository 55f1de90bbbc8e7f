#include <optional>

#include "core/fixture.hpp"

namespace core::cancel_test {

struct Cancel : Fixture {
  /// Cancels `target` in its second frame, and notes how far it then gets.
  Task<> assassin() {
    const auto cleanup = guard("~assassin");
    co_await takt::next_frame();
    target.cancel();
    note("on");
    co_await takt::wait_frames(0);
    note("too-far");
  }

  /// When it is cancelled, spawns into its own scope and notes whether that worked.
  Task<> phoenix() {
    const auto rise = takt::defer([&] {
      note(takt::current_scope().spawn(&Fixture::after, this, 0, "risen").running() ? "alive" : "dead");
    });
    co_await takt::forever();
  }

  takt::TaskHandle target;
  takt::Scope& scope = world.make<takt::Scope>();
};

TEST_F(Cancel, AnEnemyDestroyedWhileItWaitsNeverFires) {
  target = world.spawn([&]() -> Task<> {
    const auto cleanup = guard("locals");
    co_await after(10, "fire");
  });
  run(4);
  target.cancel();
  EXPECT_LOG("locals@4");
  target.cancel();
  run(10);
  EXPECT_LOG("");
  EXPECT_EQ(world.scope().size(), 0U);
}

TEST_F(Cancel, DestructorsRunInnermostFirst) {
  target = world.spawn([&]() -> Task<> {
    const auto a = guard("a");
    const auto b = guard("b");
    co_await takt::all(hold("c"), hold("d"));
  });
  run(1);
  target.cancel();
  EXPECT_LOG("d@1 c@1 b@1 a@1");
}

TEST_F(Cancel, AScopeEndsItsChildScopesThenItsOwnTasksEachLastFirst) {
  auto& older = scope.make<takt::Scope>();
  auto& newer = scope.make<takt::Scope>();
  newer.spawn(&Fixture::hold, this, "newer");
  scope.spawn({.phase = Phase::late}, &Fixture::hold, this, "a");
  older.spawn(&Fixture::hold, this, "older");
  scope.spawn(&Fixture::hold, this, "b");
  world.spawn(&Fixture::hold, this, "outsider");
  run(1);
  EXPECT_EQ(scope.size(), 2U);
  scope.cancel();
  EXPECT_LOG("newer@1 older@1 b@1 a@1");
  EXPECT_EQ(scope.size() + older.size() + newer.size(), 0U);
}

TEST_F(Cancel, MadeObjectsRemainAndTheScopeStaysUsable) {
  scope.make<Counted>(live);
  scope.cancel();
  EXPECT_EQ(live, 1);
  scope.spawn(&Fixture::after, this, 0, "usable");
  run(1);
  EXPECT_LOG("usable@1");
}

TEST_F(Cancel, DestroyingAScopeEndsItsTasksAndThenWhatItMadeLastFirst) {
  struct Made {
    Fixture* test;
    const char* name;
    ~Made() { test->note(name); }
  };
  {
    takt::Scope local{world};
    local.make<Made>(this, "older");
    local.spawn(&Fixture::hold, this, "task");
    local.make<Made>(this, "newer");
    run(1);
  }
  EXPECT_LOG("task@1 newer@1 older@1");
}

TEST_F(Cancel, ATaskCancelledEarlierInTheFrameLosesItsTurn) {
  world.spawn(&Cancel::assassin, this);
  target = world.spawn(&Fixture::tick, this, "victim");
  run(3);
  EXPECT_LOG("victim@1 on@2 too-far@2 ~assassin@2");
}

TEST_F(Cancel, ATaskThatCancelsItselfRunsOnToItsNextAwait) {
  target = world.spawn(&Cancel::assassin, this);
  world.spawn(&Fixture::after, this, 1, "next");
  run(3);
  EXPECT_LOG("on@2 ~assassin@2 next@2");
}

TEST_F(Cancel, ItCountsAsRunningUntilItUnwinds) {
  target = world.spawn([&]() -> Task<> {
    target.cancel();
    note(target.running() ? "running" : "dead");
    co_await takt::next_frame();
    note("too-far");
  });
  run(1);
  EXPECT_FALSE(target.running());
  run(1);
  EXPECT_LOG("running@1");
}

TEST_F(Cancel, TheSecondOfThreeCancelsAllThree) {
  scope.spawn([&]() -> Task<> { co_await takt::all(tick("first"), hold("~first")); });
  scope.spawn([&]() -> Task<> {
    const auto cleanup = guard("~second");
    scope.cancel();
    note("second");
    co_await takt::next_frame();
    note("too-far");
  });
  scope.spawn(&Fixture::tick, this, "third");
  run(2);
  EXPECT_LOG("first@1 ~first@1 second@1 ~second@1");
}

TEST_F(Cancel, ABranchThatCancelsItsTaskStopsTheLaterBranches) {
  target =
      world.spawn([&]() -> Task<> { co_await takt::all(hold("~a"), assassin(), tick("c"), hold("~d")); });
  run(3);
  EXPECT_LOG("c@1 on@2 ~d@2 ~assassin@2 ~a@2");
}

TEST_F(Cancel, AConditionMayCancelItsOwnTask) {
  const auto give_up = [&] {
    target.cancel();
    return false;
  };
  target = world.spawn([&]() -> Task<> { co_await takt::any(hold("~a"), takt::until(give_up), tick("b")); });
  run(2);
  EXPECT_LOG("~a@1");
}

TEST_F(Cancel, TheCleanupOfALoserMayCancelItsOwnTask) {
  const auto loser = [&]() -> Task<> {
    const auto cleanup = takt::defer([&] { target.cancel(); });
    co_await takt::forever();
  };
  target = world.spawn([&]() -> Task<> {
    co_await takt::any(loser(), takt::next_frame());
    note("on");
    co_await after(5, "too-far");
  });
  run(2);
  EXPECT_FALSE(target.running());
  run(6);
  EXPECT_LOG("on@2");
}

TEST_F(Cancel, AnOwnersLocalsStayIntactUntilTheCancellersNextAwait) {
  const auto middle = [&]() -> Task<> {
    const auto cleanup = guard("~middle");
    takt::Scope inner;
    inner.spawn(&Cancel::assassin, this);
    co_await takt::forever();
  };
  target = world.spawn([&]() -> Task<> {
    const auto cleanup = guard("~owner");
    takt::Scope crew;
    crew.spawn(middle);
    co_await after(5, "timer");
  });
  run(8);
  EXPECT_LOG("on@2 ~assassin@2 ~middle@2 ~owner@2");
}

TEST_F(Cancel, AnOwnerEndsAlsoIfTheCancellerSimplyReturns) {
  target = world.spawn([&]() -> Task<> {
    takt::Scope crew;
    crew.spawn([&]() -> Task<> {
      target.cancel();
      co_return note("on");
    });
    co_await hold("~owner");
  });
  world.spawn({.phase = Phase::late}, &Fixture::after, this, 0, "late");
  run(1);
  EXPECT_LOG("on@1 ~owner@1 late@1");
}

TEST_F(Cancel, ATaskThatDestroysItsScopeKeepsWhatTheScopeMadeUntilItUnwinds) {
  std::optional<takt::Scope> home{std::in_place, world};
  home->make<Counted>(live);
  home->spawn([&]() -> Task<> {
    const auto cleanup = takt::defer([&] { note(live); });
    home.reset();
    note(live);
    co_await after(0, "too-far");
  });
  run(1);
  EXPECT_LOG("1@1 1@1");
  EXPECT_EQ(live, 0);
}

TEST_F(Cancel, ATaskMayCancelItsScopeAndSpawnItsSuccessor) {
  scope.spawn([&]() -> Task<> {
    scope.cancel();
    scope.spawn(&Fixture::after, this, 1, "successor");
    co_await takt::forever();
  });
  run(2);
  EXPECT_LOG("successor@2");
}

TEST_F(Cancel, ASpawnIntoAScopeThatIsBeingCancelledGivesADeadHandle) {
  scope.spawn(&Cancel::phoenix, this);
  scope.make<takt::Scope>().spawn(&Cancel::phoenix, this);
  run(1);
  scope.cancel();
  run(1);
  EXPECT_LOG("dead@1 dead@1");
}

TEST_F(Cancel, ADestructorMaySpawnIntoAScopeThatLivesOn) {
  target = scope.spawn(&Cancel::phoenix, this);
  run(1);
  target.cancel();
  run(1);
  EXPECT_LOG("alive@1 risen@2");
}

TEST_F(Cancel, DestructorsMayCancelOneAnother) {
  const auto avenger = [&](const char* name) -> Task<> {
    const auto cleanup = guard(name);
    const auto revenge = takt::defer([&] {
      target.cancel();
      scope.cancel();
    });
    co_await takt::forever();
  };
  target = scope.spawn(avenger, "a");
  scope.spawn(avenger, "b");
  scope.spawn(avenger, "c");
  run(1);
  scope.cancel();
  EXPECT_LOG("b@1 a@1 c@1");
}

TEST_F(Cancel, ADeadHandleNeverNamesALaterTask) {
  target = world.spawn(&Fixture::after, this, 0, "old");
  run(1);
  world.spawn(&Fixture::after, this, 0, "new");
  EXPECT_FALSE(target.running());
  target.cancel();
  run(1);
  EXPECT_LOG("old@1 new@2");
}

TEST_F(Cancel, ACutsceneSkippedAtAnyFrameLeavesTheWorldAsIfPlayedAndQuittingPaysNothing) {
  auto& skip = world.make<takt::Pulse>();
  int x = 0;
  int reward = 0;
  const auto walk = [&]() -> Task<> {
    for (; x < 5; co_await takt::next_frame()) ++x;
  };
  const auto cutscene = [&]() -> Task<> {
    x = reward = 0;
    co_await takt::any(skip, walk());
    x = 5;
    ++reward;
  };
  for (int played = 1; played <= 5; ++played) {
    world.spawn(cutscene);
    run(played);
    skip.emit();
    run(2);
    EXPECT_EQ(std::pair(x, reward), std::pair(5, 1));

    target = world.spawn(cutscene);
    run(played);
    target.cancel();
    run(6);
    EXPECT_EQ(reward, 0);
  }
}

}  // namespace core::cancel_test
