#include <takt/inspect.hpp>

#include "core/fixture.hpp"
#include "takt/detail/world/validate.hpp"

namespace core::always_test {

using testing::AllOf;
using testing::HasSubstr;

struct Always : Fixture {
  int& health = world.make<int>(3);
};

TEST_F(Always, ABrokenConditionIsAFaultOfItsFrameThatNamesItsLine) {
  const unsigned line = __LINE__ + 2;
  const auto bleeding = world.spawn([&]() -> Task<> {
    takt::always("health is positive", [&] { return health > 0; });
    for (;; co_await takt::next_frame()) --health;
  });
  std::vector<takt::Failure> failures;
  std::string report;
  world.on_fault([&](const takt::Fault& fault) {
    failures = fault.failures();
    report = fault.what();
  });
  run(3);
  ASSERT_EQ(failures.size(), 1U);
  EXPECT_TRUE(failures[0].is_condition);
  EXPECT_EQ(failures[0].task, "health is positive");
  EXPECT_EQ(failures[0].thrown_at.line(), line);
  EXPECT_THAT(report, AllOf(HasSubstr("failed in frame 3: 'health is positive' does not hold"),
                            testing::EndsWith("always_test.cpp:" + std::to_string(line))));
  EXPECT_TRUE(bleeding.running());
}

TEST_F(Always, OnlyTheEndOfAFrameCounts) {
  auto& shown = world.make<takt::Signal<int>>(0);
  takt::always(world, "shown is health", [&] { return shown.get() == health; });
  world.spawn([&]() -> Task<> {
    for (;; co_await takt::next_frame()) ++health;
  });
  world.spawn({.phase = Phase::late}, [&]() -> Task<> {
    for (;; co_await takt::next_frame()) shown.set(health);
  });
  EXPECT_NO_THROW(run(3));
}

TEST_F(Always, ItIsReportedAgainOnlyAfterItHasHeldOrAfterARestore) {
  takt::always(world, "alive", [&] { return health > 0; });
  health = 0;
  const takt::Snapshot before = world.snapshot();
  EXPECT_THAT(step_to_fault(), HasSubstr("alive"));
  EXPECT_EQ(step_to_fault(), "no fault");
  world.restore(before);
  EXPECT_THAT(step_to_fault(), HasSubstr("alive"));
  health = 1;
  run(1);
  health = 0;
  EXPECT_THAT(step_to_fault(), HasSubstr("alive"));
}

TEST_F(Always, ItEndsWithItsCoroutineObjectOrScope) {
  int tests = 0;
  struct Counting {
    explicit Counting(int& count) {
      takt::always("object", [&count] { return ++count > 0; });
    }
  };
  {
    takt::Scope scope{world};
    takt::always(scope, "scope", [&] { return ++tests > 0; });
    scope.make<Counting>(tests);
    world.spawn([&]() -> Task<> {
      takt::always("task", [&, token = Counted{live}] { return ++tests > 0; });
      co_await takt::next_frame();
    });
    run(1);
    EXPECT_EQ(tests, 3);
    takt::detail::validate(world);
    run(1);
    EXPECT_EQ(tests, 5);
    EXPECT_EQ(live, 0);
  }
  run(1);
  EXPECT_EQ(tests, 5);
}

TEST_F(Always, ItIsNoWatchAndCannotChangeTheGame) {
  takt::World plain;
  const std::uint64_t revision = takt::WorldView{world}.watch_revision();
  takt::always(world, "lucky", [] { return takt::random() < 2; });
  EXPECT_THAT(step_to_fault(), AllOf(HasSubstr("'lucky' cannot be tested"), HasSubstr("may only read")));
  plain.step();
  EXPECT_EQ(world.checksum(), plain.checksum());
  EXPECT_TRUE(world.readings().empty());
  EXPECT_EQ(takt::WorldView{world}.watch_revision(), revision);
}

TEST_F(Always, ItNeedsANameAndAScope) {
  EXPECT_ERROR(takt::always(world, "", [] { return true; }), "needs a name");
  EXPECT_ERROR(takt::always("fine", [] { return true; }), "takt::always()");
}

TEST_F(Always, AnErrorNamesTheLineThatThrewAndAnotherExceptionSaysThatItCannot) {
  const unsigned line = __LINE__ + 3;
  world.spawn([]() -> Task<> {
    co_await takt::wait_frames(0);
    throw takt::Error{"mine"};
  });
  EXPECT_THAT(step_to_fault(), testing::ContainsRegex("thrown at .*always_test.cpp:" + std::to_string(line)));
  world.spawn([]() -> Task<> { co_await takt::every_nth(0); });
  EXPECT_THAT(step_to_fault(), testing::ContainsRegex("thrown at .*waits.cpp:"));
  world.spawn(throw_after, 0, "foreign");
  EXPECT_THAT(step_to_fault(), AllOf(HasSubstr("its last await; the line that threw is not known"),
                                     testing::Not(HasSubstr("thrown at"))));
}

}  // namespace core::always_test
