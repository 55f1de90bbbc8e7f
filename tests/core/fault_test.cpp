#include <cstdio>
#include <optional>
#include <vector>

#include "core/fixture.hpp"

namespace core::fault_test {

using testing::HasSubstr;

struct Faults : Fixture {
  std::vector<takt::Failure> failures_of_step() {
    try {
      world.step();
    } catch (const takt::Fault& fault) {
      return fault.failures();
    }
    return {};
  }
};

static_assert(std::derived_from<takt::Fault, takt::Error> && std::derived_from<takt::Error, std::exception>);

constexpr unsigned attack_line = __LINE__ + 2;
Task<> attack() {
  co_await takt::next_frame();
  throw std::runtime_error{"no target"};
}
Task<> boss() { co_await takt::any(takt::forever(), attack()); }
Task<> level() { co_await boss(); }

std::string place(unsigned line) { return "fault_test.cpp:" + std::to_string(line); }

TEST_F(Faults, TheReportNamesEachCoroutineTheSpawnSiteAndTheFrame) {
  const unsigned spawn_line = __LINE__ + 1;
  world.spawn(level);
  run(1);
  const std::string report = step_to_fault();
  std::size_t at = 0;
  for (const std::string& part : std::vector<std::string>{
           "level' failed in frame 2: no target", "attack", place(attack_line), "boss",
           place(attack_line + 3), "level", place(attack_line + 4), "spawned at", place(spawn_line)}) {
    at = report.find(part, at);
    ASSERT_NE(at, std::string::npos) << part << " is missing from:\n" << report;
  }
}

TEST_F(Faults, AnExceptionEndsItsTaskAloneAndTheFrameFinishes) {
  const auto failing = world.spawn([&]() -> Task<> {
    const auto cleanup = guard("unwound");
    co_await throw_after(0, "broken");
  });
  world.spawn({.phase = Phase::late}, &Fixture::tick, this, "late");
  EXPECT_THAT(step_to_fault(), HasSubstr("broken"));
  EXPECT_FALSE(failing.running());
  run(1);
  EXPECT_LOG("unwound@1 late@1 late@2");
}

TEST_F(Faults, OneFaultListsEveryFailureOfTheFrame) {
  const unsigned spawn_line = __LINE__ + 1;
  world.spawn({.name = std::string{"a name that was a temporary"}}, throw_after, 0, "first");
  world.spawn([]() -> Task<> {
    co_await takt::wait_frames(0);
    throw 42;  // NOLINT(misc-throw-by-value-catch-by-reference): any type may be thrown
  });
  const auto failures = failures_of_step();
  ASSERT_EQ(failures.size(), 2U);
  EXPECT_EQ(failures[0].task, "a name that was a temporary");
  EXPECT_EQ(failures[0].message, "first");
  EXPECT_EQ(failures[0].frame, 1);
  EXPECT_EQ(failures[0].spawned_at.line(), spawn_line);
  EXPECT_THAT(failures[1].message, HasSubstr("not a std::exception"));
  EXPECT_EQ(failures[1].awaits.size(), 1U);
  EXPECT_THROW(std::rethrow_exception(failures[1].exception), int);
}

template <class A, class B>
Task<std::pair<A, B>> generic() {
  co_await Fixture::throw_after(0, "");
  co_return {};
}

namespace {
Task<> hidden(void (* /*callback*/)(int)) { co_await Fixture::throw_after(0, ""); }
}  // namespace

TEST_F(Faults, ATaskIsNamedAfterItsFunction) {
  world.spawn(throw_after, 0, "");
  world.spawn(hidden, nullptr);
  world.spawn(generic<int, unsigned>);
  world.spawn([]() -> Task<> { co_await throw_after(0, ""); });
  const auto failures = failures_of_step();
  ASSERT_EQ(failures.size(), 4U);
  EXPECT_EQ(failures[0].task, "core::Fixture::throw_after");
  EXPECT_EQ(failures[1].task, "core::fault_test::hidden");
  EXPECT_EQ(failures[2].task, "core::fault_test::generic");
  EXPECT_THAT(failures[3].task, testing::StartsWith("lambda"));
}

TEST_F(Faults, ATaskThatThrowsBeforeAnyAwaitIsStillPlaced) {
  const unsigned line = __LINE__ + 1;
  world.spawn([]() -> Task<> { co_return throw std::runtime_error{"at once"}; });
  const auto failures = failures_of_step();
  ASSERT_EQ(failures.size(), 1U);
  EXPECT_THAT(failures[0].awaits.at(0).file_name(), HasSubstr("fault_test.cpp"));
  EXPECT_EQ(failures[0].awaits.at(0).line(), line);
}

TEST_F(Faults, ACaughtExceptionLeavesNoTraceInALaterReport) {
  world.spawn([&]() -> Task<> {
    try {
      co_await level();
    } catch (const std::runtime_error& error) {
      note(error.what());
    }
    throw std::logic_error{"second"};
  });
  run(1);
  const auto failures = failures_of_step();
  EXPECT_LOG("no target@2");
  ASSERT_EQ(failures.size(), 1U);
  EXPECT_EQ(failures[0].message, "second");
  EXPECT_EQ(failures[0].awaits.size(), 1U);
}

TEST_F(Faults, AConditionThatThrowsFailsItsTask) {
  world.spawn([]() -> Task<> { co_await takt::until([]() -> bool { throw std::runtime_error{"unsure"}; }); });
  EXPECT_THAT(step_to_fault(), HasSubstr("unsure"));
}

TEST_F(Faults, ATaskThatHasCancelledItselfIsStillReported) {
  world.spawn([&]() -> Task<> {
    world.scope().cancel();
    co_return throw std::runtime_error{"last words"};
  });
  EXPECT_THAT(step_to_fault(), HasSubstr("last words"));
}

TEST_F(Faults, AHandlerIsCalledAfterTheFrameInsteadOfAThrow) {
  world.on_fault([&](const takt::Fault& fault) { note(fault.failures().at(0).message); });
  world.spawn(throw_after, 0, "handled");
  world.spawn(throw_after, 1, "thrown");
  world.spawn({.phase = Phase::late}, &Fixture::after, this, 0, "late");
  run(1);
  EXPECT_LOG("late@1 handled@1");
  world.on_fault({});
  EXPECT_THAT(step_to_fault(), HasSubstr("thrown"));
}

TEST_F(Faults, SteppingFromInsideAStepIsAnError) {
  world.spawn([&]() -> Task<> { co_return world.step(); });
  EXPECT_ERROR(run(1), "step() was called during a step");
  EXPECT_EQ(world.frame(), 1);
}

void destroy_a_world_from_inside() {
  takt::set_fatal_handler(
      [](std::string_view text) { std::fprintf(stderr, "handled: %s", std::string{text}.c_str()); });
  std::optional<takt::World> world{std::in_place};
  world->spawn([&]() -> Task<> { co_return world.reset(); });
  world->step();
}

TEST(FaultsDeathTest, WhatCannotBeThrownGoesToTheFatalHandler) {
  EXPECT_DEATH(destroy_a_world_from_inside(), "handled: A World was destroyed by its own code");
}

}  // namespace core::fault_test
