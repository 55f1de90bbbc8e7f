#include <memory>

#include "core/fixture.hpp"

namespace core::spawn_test {

using Spawn = Fixture;

TEST_F(Spawn, NeverRunsTheTask) {
  const auto handle = world.spawn(&Fixture::after, this, 0, "ran");
  EXPECT_LOG("");
  EXPECT_TRUE(handle.running());
  run(1);
  EXPECT_LOG("ran@1");
  EXPECT_FALSE(handle.running());
  EXPECT_FALSE(takt::TaskHandle{}.running());
}

TEST_F(Spawn, ATaskStartsThisFrameUnlessItsPhaseHasEnded) {
  world.spawn([&]() -> Task<> {
    world.spawn({.phase = Phase::input}, &Fixture::after, this, 0, "input");
    world.spawn({.phase = Phase::late}, &Fixture::after, this, 0, "late");
    world.spawn(&Fixture::after, this, 0, "logic");
    co_return note("parent");
  });
  world.spawn(&Fixture::after, this, 0, "older");
  run(2);
  EXPECT_LOG("parent@1 older@1 logic@1 late@1 input@2");
}

TEST_F(Spawn, TheTaskKeepsItsCallableUntilItEnds) {
  world.spawn([counted = Counted{live}]() -> Task<> { co_await takt::next_frame(); });
  run(1);
  EXPECT_EQ(live, 1);
  run(1);
  EXPECT_EQ(live, 0);
}

TEST_F(Spawn, TheTaskKeepsATemporaryArgumentUntilItEnds) {
  world.spawn([](const Counted&) -> Task<> { co_await takt::next_frame(); }, Counted{live});
  run(1);
  EXPECT_EQ(live, 1);
  run(1);
  EXPECT_EQ(live, 0);
}

TEST_F(Spawn, TheTaskKeepsWhatAnArgumentIsConvertedToOrFrom) {
  const char* text = "a-text-too-long-for-a-small-string";
  world.spawn([&](const std::string& to) -> Task<> { co_return note(to); }, text);
  world.spawn([&](std::string_view from) -> Task<> { co_return note(from); }, std::string{text});
  world.spawn([&](const std::int64_t& wider) -> Task<> { co_return note(wider); }, 7);
  run(1);
  EXPECT_LOG("a-text-too-long-for-a-small-string@1 a-text-too-long-for-a-small-string@1 7@1");
}

TEST_F(Spawn, OtherArgumentsBindAsInADirectCall) {
  int number = 1;
  world.spawn(
      [&](int copy, int& reference, const int& view, std::unique_ptr<int> moved) -> Task<> {
        reference += 10;
        co_return note((copy * 1000) + (view * 10) + *moved);
      },
      number, number, number, std::make_unique<int>(5));
  number = 2;
  run(1);
  EXPECT_LOG("1125@1");
}

TEST_F(Spawn, ItTakesGenericCallablesAndManyArguments) {
  const auto sum = [&](const auto&... numbers) -> Task<> { co_return note((numbers + ...)); };
  world.spawn(sum, 1, 2, 3, 4, 5, 6, 7, 8);
  world.spawn(sum, 1, 2, 3, 4, 5, 6, 7, 8, 9);
  run(1);
  EXPECT_LOG("36@1 45@1");
}

TEST_F(Spawn, ATaskCancelledBeforeItStartsNeverRunsAndFreesItsArguments) {
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the copy in the frame is the subject
  world.spawn([&](Counted, const Counted&) -> Task<> { co_return note("ran"); }, Counted{live}, Counted{live})
      .cancel();
  EXPECT_EQ(live, 0);
  run(1);
  EXPECT_LOG("");
}

Task<> respawn(int generations, int children) {
  for (int i = 0; i < children && generations != 0; ++i)
    takt::current_scope().spawn(respawn, generations - 1, children);
  co_return;
}

TEST_F(Spawn, ALongChainThatEndsIsNoFault) {
  world.spawn(respawn, 5000, 1);
  run(1);
  EXPECT_EQ(world.scope().size(), 0U);
}

TEST_F(Spawn, AnEndlessChainIsAFaultAndTheFrameFinishes) {
  world.spawn(respawn, -1, 1);
  world.spawn({.phase = Phase::late}, &Fixture::tick, this, "late");
  EXPECT_ERROR(run(1), "respawn without end");
  run(1);
  EXPECT_LOG("late@1 late@2");
}

TEST_F(Spawn, AnEndlessTreeIsAFault) {
  world.spawn(respawn, -1, 2);
  EXPECT_ERROR(run(1), "respawn without end");
  EXPECT_EQ(world.scope().size(), 0U);
}

TEST_F(Spawn, CallingATaskFunctionOutsideAWorldIsAnError) {
  EXPECT_ERROR(static_cast<void>(tick("never")), "outside any world");
}

TEST_F(Spawn, AnUnknownPhaseIsAnError) {
  EXPECT_ERROR(world.spawn({.phase = Phase{4}}, &Fixture::tick, this, "never"), "TaskOptions::phase");
  EXPECT_EQ(world.scope().size(), 0U);
}

TEST_F(Spawn, AwaitingATaskTwiceIsAnError) {
  world.spawn([&]() -> Task<> {
    auto task = after(0, "once");
    co_await task;
    co_await task;
  });
  EXPECT_ERROR(run(1), "already been awaited");
  EXPECT_LOG("once@1");
}

}  // namespace core::spawn_test
