#include <memory>
#include <type_traits>

#include "core/fixture.hpp"

namespace core::signal_test {

template <class... T>
constexpr bool pinned = (... && !(std::is_move_constructible_v<T> || std::is_move_assignable_v<T>));
static_assert(pinned<takt::Pulse, takt::Signal<int>, takt::Sum<int>, takt::Events<int>, takt::Queue<int>,
                     takt::Pool<int>, takt::Scope, takt::World>);

using Signals = Fixture;

Task<> set_to(takt::Signal<int>& signal, int value) { co_return signal.set(value); }

TEST_F(Signals, AWriteTakesEffectWhenItsPhaseEnds) {
  auto& signal = world.make<takt::Signal<int>>(1);
  const auto read = [&]() -> Task<> { co_return note(signal.get()); };
  world.spawn(set_to, signal, 2);
  world.spawn(read);
  world.spawn({.phase = Phase::physics}, read);
  run(1);
  EXPECT_LOG("1@1 2@1");
  signal.set(3);
  EXPECT_EQ(signal.get(), 2);
}

TEST_F(Signals, PreviousIsTheValueOneLapAgo) {
  auto& signal = world.make<takt::Signal<int>>(1);
  world.spawn({.phase = Phase::input}, set_to, signal, 2);
  world.spawn({.phase = Phase::physics}, set_to, signal, 3);
  world.spawn([&]() -> Task<> {
    for (;; co_await takt::next_frame()) note((signal.previous() * 10) + signal.get());
  });
  run(1);
  EXPECT_EQ(signal.previous(), 1);
  run(2);
  EXPECT_LOG("12@1 23@2 33@3");
}

TEST_F(Signals, EdgesArePulsesAndAnEqualValueIsNoChange) {
  auto& signal = world.make<takt::Signal<bool>>();
  world.spawn(&Fixture::listen, this, signal.changed(), "changed");
  world.spawn(&Fixture::listen, this, signal.rose(), "rose");
  world.spawn(&Fixture::listen, this, signal.fell(), "fell");
  for (const bool value : {false, true, true, false}) {
    signal.set(value);
    run(1);
  }
  run(1);
  EXPECT_LOG("changed@2 rose@2 changed@4 fell@4");
}

TEST_F(Signals, TheLastSetOfAPhaseWins) {
  auto& signal = world.make<takt::Signal<std::string>>("old");
  signal.set("passing");
  signal.set("old");
  run(1);
  EXPECT_FALSE(signal.changed());
  signal.set("passing");
  signal.set("new");
  run(1);
  EXPECT_EQ(signal.previous() + signal.get(), "oldnew");
}

TEST_F(Signals, DebugBuildsWarnOfTwoTasksThatDisagree) {
  auto& signal = world.make<takt::Signal<int>>();
  const auto warning_for = [&](int first, int second) {
    world.spawn({.name = "left"}, set_to, signal, first);
    world.spawn({.name = "right"}, set_to, signal, second);
    testing::internal::CaptureStderr();
    run(1);
    return testing::internal::GetCapturedStderr();
  };
  EXPECT_EQ(warning_for(1, 1), "");
#ifdef NDEBUG
  EXPECT_EQ(warning_for(2, 3), "");
#else
  EXPECT_THAT(warning_for(2, 3), testing::HasSubstr("task 'right' set a Signal"));
#endif
  EXPECT_EQ(signal.get(), 3);
}

TEST_F(Signals, UntilTestsTheValueNotTheEdge) {
  auto& signal = world.make<takt::Signal<bool>>();
  world.spawn(
      [&](const takt::Signal<bool>& view) -> Task<> {
        co_await takt::until(view);
        note("set");
        co_await takt::wait_frames(2);
        co_await takt::until(view);
        note("still");
      },
      signal);
  run(2);
  signal.set(true);
  run(3);
  EXPECT_LOG("set@3 still@5");
}

TEST_F(Signals, ASumCountsEachAmountOnceForEveryReader) {
  auto& sum = world.make<takt::Sum<int>>();
  const auto add = [&](int amount) -> Task<> { co_return sum.add(amount); };
  world.spawn({.phase = Phase::input}, add, 1);
  world.spawn({.phase = Phase::input}, add, 2);
  world.spawn({.phase = Phase::late}, add, 10);
  world.spawn([&]() -> Task<> {
    for (;; co_await takt::next_frame()) note(sum.get());
  });
  run(1);
  EXPECT_EQ(sum.get(), 13);
  run(2);
  EXPECT_LOG("3@1 10@2 0@3");
}

TEST_F(Signals, EventsKeepTheOrderOfExecutionForOneLap) {
  auto& events = world.make<takt::Events<int>>();
  const auto emit = [&](int event) -> Task<> { co_return events.emit(event); };
  world.spawn({.phase = Phase::late}, emit, 4);
  world.spawn(emit, 2);
  world.spawn(emit, 3);
  events.emit(1);
  run(1);
  EXPECT_EQ(events.size(), 4U);
  for (const int event : events) note(event);
  EXPECT_LOG("1@1 2@1 3@1 4@1");
  run(1);
  EXPECT_TRUE(events.empty());
}

TEST_F(Signals, AwaitedEventsAreMetItemByItemByEveryLineOfControl) {
  auto& events = world.make<takt::Events<std::string>>();
  const auto read = [&](const takt::Events<std::string>& view, const char* reader) -> Task<> {
    for (;;) {
      const std::string event = co_await view;
      note(reader + event);
    }
  };
  world.spawn([&]() -> Task<> {
    co_await events;
    co_await takt::all(read(events, "a"), read(events, "b"));
  });
  world.spawn(read, events, "c");
  for (const char* event : {"1", "2", "3"}) events.emit(event);
  run(2);
  EXPECT_LOG("a2@1 a3@1 b2@1 b3@1 c1@1 c2@1 c3@1");
}

TEST_F(Signals, EmittingWhileIteratingIsSafe) {
  auto& events = world.make<takt::Events<int>>();
  events.emit(1);
  events.emit(2);
  run(1);
  for (const int& event : events) {
    for (int i = 0; i < 100; ++i) events.emit(9);
    note(event);
  }
  EXPECT_LOG("1@1 2@1");
  run(1);
  EXPECT_EQ(events.size(), 200U);
}

TEST_F(Signals, AQueueKeepsItemsUntilTheyAreTaken) {
  auto& queue = world.make<takt::Queue<std::unique_ptr<int>>>();
  for (const int item : {1, 2, 3}) queue.push(std::make_unique<int>(item));
  EXPECT_FALSE(queue.try_pop());
  world.spawn([&]() -> Task<> {
    for (;;) {
      const auto item = co_await queue.pop();
      note(*item);
      co_await takt::wait_frames(5);
    }
  });
  run(6);
  EXPECT_LOG("1@1 2@6");
  EXPECT_EQ(**queue.try_pop(), 3);
  EXPECT_TRUE(queue.empty());
}

TEST_F(Signals, AnItemGoesToTheFirstReaderThatCanUseIt) {
  auto& queue = world.make<takt::Queue<int>>();
  auto& stop = world.make<takt::Pulse>();
  const auto read = [&](const char* name) -> Task<> {
    co_await queue.pop();
    note(name);
  };
  world.spawn([&]() -> Task<> { co_await takt::any(stop, queue.pop()); });
  world.spawn(read, "first");
  world.spawn(read, "second");
  run(1);
  stop.emit();
  queue.push(1);
  run(2);
  queue.push(2);
  run(1);
  EXPECT_LOG("first@2 second@4");
}

TEST_F(Signals, OneWithNoScopeIsAnErrorThatSaysSo) {
  EXPECT_ERROR(takt::Pulse{}, "no current scope");
  EXPECT_ERROR(takt::Signal<int>{}, "no current scope");
  EXPECT_ERROR(takt::Sum<int>{}, "no current scope");
  EXPECT_ERROR(takt::Events<int>{}, "no current scope");
  EXPECT_ERROR(takt::Queue<int>{}, "no current scope");
  EXPECT_ERROR(takt::Pool<int>{}, "no current scope");
  EXPECT_ERROR(takt::Scope{}, "no current scope");
}

}  // namespace core::signal_test
