#include <memory>
#include <optional>
#include <tuple>
#include <variant>
#include <vector>

#include "core/fixture.hpp"

namespace core::combinator_test {

using Combinators = Fixture;

TEST_F(Combinators, AllResumesOnceWithResultsInArgumentOrder) {
  world.spawn([&]() -> Task<> {
    const auto [a, b, c] = co_await takt::all(after(5, "a"), after(2, "b"), after(9, "c"));
    note((a * 100) + (b * 10) + c);
  });
  run(12);
  EXPECT_LOG("b@3 a@6 c@10 529@10");
}

TEST_F(Combinators, TheyTakeTasksWaitsAndSignalsAlike) {
  auto& pulse = world.make<takt::Pulse>();
  auto& events = world.make<takt::Events<int>>();
  const auto boxed = []() -> Task<std::unique_ptr<int>> { co_return std::make_unique<int>(20); };
  world.spawn([&]() -> Task<> {
    using std::monostate;
    const std::tuple<monostate, int, monostate, std::unique_ptr<int>> both =
        co_await takt::all(pulse, events, takt::next_frame(), boxed());
    note(std::get<1>(both) + *std::get<3>(both));
    const std::variant<monostate, int, int> first = co_await takt::any(pulse, events, after(1, "task"));
    note(std::get<2>(first));
    const std::optional<monostate> timed = co_await takt::timeout(1s, takt::wait(0s));
    note(timed ? "done" : "late");
  });
  pulse.emit();
  events.emit(3);
  run(3);
  EXPECT_LOG("23@2 task@3 1@3 done@3");
}

TEST_F(Combinators, OfTwoThatEndInOneFrameTheFirstListedWins) {
  auto& confirm = world.make<takt::Pulse>();
  auto& deny = world.make<takt::Pulse>();
  world.spawn([&]() -> Task<> {
    const auto answer = co_await takt::any(confirm, deny);
    note(answer.index() == 0 ? "confirm" : "deny");
  });
  run(1);
  deny.emit();
  confirm.emit();
  run(1);
  EXPECT_LOG("confirm@2");
}

TEST_F(Combinators, AStopListedFirstComesBeforeTheBodysTurnAndListedLastAfterIt) {
  auto& stop = world.make<takt::Pulse>();
  world.spawn([&]() -> Task<> { co_await takt::any(stop, tick("strong")); });
  world.spawn([&]() -> Task<> { co_await takt::any(tick("weak"), stop); });
  run(1);
  stop.emit();
  run(2);
  EXPECT_LOG("strong@1 weak@1 weak@2");
}

TEST_F(Combinators, LosersAreDestroyedLastFirstBeforeTheCallerGoesOn) {
  world.spawn([&]() -> Task<> {
    co_await takt::any(hold("a"), after(1, "stun"), takt::all(hold("b"), hold("c")), hold("d"));
    note("next");
  });
  run(2);
  EXPECT_LOG("stun@2 d@2 c@2 b@2 a@2 next@2");
}

TEST_F(Combinators, ABranchAfterOneThatEndsAtOnceNeverStarts) {
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the copy in the frame is the subject
  const auto loser = [&](Counted) -> Task<> { co_return note("started"); };
  world.spawn([&]() -> Task<> {
    const Counted counted{live};
    co_await takt::any(takt::wait_frames(0), loser(counted));
    note(live);
  });
  run(1);
  EXPECT_LOG("1@1");
}

TEST_F(Combinators, OfTwoBehavioursOnlyOneMovesTheActorInAFrame) {
  auto& alarm = world.make<takt::Pulse>();
  world.spawn([&]() -> Task<> {
    co_await takt::any(alarm, tick("patrol"), hold("stop"));
    co_await tick("chase");
  });
  run(1);
  alarm.emit();
  run(2);
  EXPECT_LOG("patrol@1 stop@2 chase@2 chase@3");
}

TEST_F(Combinators, BareWaitsEndAtTheEarliestTimerWhateverWakesThemBefore) {
  auto& level = world.make<takt::Signal<int>>();
  level.set(1);
  world.spawn([&]() -> Task<> {
    auto first = co_await takt::any(takt::wait_frames(9), takt::timeout(frames(4), level.fell()),
                                    takt::wait_frames(7));
    note(static_cast<std::int64_t>(first.index()));
    int tests = 0;
    co_await takt::any(takt::wait_frames(3), takt::until([&] { return ++tests < 0; }));
    note(tests);
  });
  run(2);
  world.scope().set_speed(0.5);
  run(12);
  EXPECT_LOG("1@8 3@11");
}

TEST_F(Combinators, AConditionThatCancelsItsTaskStopsTheLaterWaits) {
  takt::TaskHandle self;
  const auto cancel = [&] { return self.cancel(), false; };
  const auto later = [&] { return note("later"), true; };
  self = world.spawn(
      [&]() -> Task<> { co_await takt::any(takt::wait_frames(5), takt::until(cancel), takt::until(later)); });
  run(1);
  EXPECT_FALSE(self.running());
  EXPECT_LOG("");
}

TEST_F(Combinators, InATimeoutTheWorkWinsATie) {
  const auto attempt = [&](int length) -> Task<> {
    const auto result = co_await takt::timeout(frames(3), after(length, "work"));
    note(result.value_or(-1));
  };
  for (const int length : {2, 3, 4}) world.spawn(attempt, length);
  run(6);
  EXPECT_LOG("work@3 2@3 work@4 3@4 -1@4");
}

TEST_F(Combinators, ABranchThatThrowsCancelsItsSiblingsAndTheCallerCatches) {
  world.spawn([&]() -> Task<> {
    try {
      co_await takt::all(hold("a"), takt::any(hold("b"), throw_after(1, "thrown")), tick("c"));
    } catch (const std::runtime_error& error) {
      note(error.what());
    }
    co_await after(1, "on");
  });
  run(3);
  EXPECT_LOG("c@1 b@2 a@2 thrown@2 on@3");
}

TEST_F(Combinators, AHandleThatLosesIsNotCancelled) {
  const auto worker = world.spawn(&Fixture::after, this, 3, "worker");
  world.spawn([&]() -> Task<> { co_await takt::any(worker, after(1, "impatient")); });
  run(4);
  EXPECT_LOG("impatient@2 worker@4");
}

TEST_F(Combinators, AllOverARangeGivesResultsInItsOrder) {
  world.spawn([&]() -> Task<> {
    std::vector<Task<int>> moves;
    for (const int length : {2, 0, 1}) moves.push_back(after(length, "move"));
    const takt::vector<int> results = co_await takt::all(std::move(moves));
    for (const int result : results) note(result);
  });
  run(3);
  EXPECT_LOG("move@1 move@2 move@3 2@3 0@3 1@3");
}

TEST_F(Combinators, AnyOverARangeNamesTheFirstWinnerAndCancelsTheRest) {
  const auto racer = [&](int length) -> Task<int> {
    const Counted counted{live};
    co_await takt::wait_frames(length);
    co_return length;
  };
  world.spawn([&]() -> Task<> {
    takt::vector<Task<int>> racers;
    for (int i = 0; i < 200; ++i) racers.push_back(racer(i == 130 || i == 190 ? 4 : 9));
    const auto winner = co_await takt::any(racers);
    note(static_cast<int>(winner.index));
    note(winner.value);
    note(live);
  });
  run(10);
  EXPECT_LOG("130@5 4@5 0@5");
}

TEST_F(Combinators, ARangeMayHoldHandles) {
  const std::vector handles{world.spawn(&Fixture::after, this, 2, "a"),
                            world.spawn(&Fixture::after, this, 1, "b")};
  world.spawn([&]() -> Task<> {
    co_await takt::any(handles);
    note("any");
    co_await takt::all(handles);
    note("all");
  });
  run(3);
  EXPECT_LOG("b@2 any@2 a@3 all@3");
}

TEST_F(Combinators, AllOfNothingEndsAtOnceAndAnyOfNothingIsAnError) {
  world.spawn([&]() -> Task<> {
    takt::vector<Task<>> none;
    co_await takt::all(none);
    note("all");
    co_await takt::any(none);
  });
  EXPECT_ERROR(run(1), "empty range");
  EXPECT_LOG("all@1");
}

TEST_F(Combinators, DeferRunsAtTheEndOfItsBlock) {
  {
    const auto cleanup = takt::defer([&] { note("deferred"); });
    note("body");
  }
  EXPECT_LOG("body@0 deferred@0");
}

}  // namespace core::combinator_test
