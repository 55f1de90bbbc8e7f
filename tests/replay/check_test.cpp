#include "takt/check.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <limits>

#include "replay/walker.hpp"
#include "support/errors.hpp"
#include "takt/history.hpp"

namespace check_test {

struct Check : testing::Test, Walker {
  /// Runs `body` in every frame from `first` on.
  template <class Body>
  void plant(std::int64_t first, Body body) {
    world.spawn([first, body]() -> takt::Task<> {
      co_await takt::wait_frames(first - 1);
      for (;;) {
        body();
        co_await takt::next_frame();
      }
    });
  }

  takt::Divergence run_until_caught() {
    try {
      while (world.frame() < 300) checker.step(0);
    } catch (const takt::Divergence& divergence) {
      return divergence;
    }
    return {"nothing was caught", 0, 0};
  }

  void SetUp() override { world.watch("enemy.id", id); }

  std::int64_t& id = world.make<std::int64_t>();
  takt::Stepper<int> checker = takt::checked(stepper);
};

TEST_F(Check, ASoundGamePassesAndEndsAsItWouldUnchecked) {
  Walker plain;
  const int zero = 0;
  plain.world.watch("enemy.id", zero);
  for (int frame = 0; frame < 130; ++frame) {
    checker.step(frame);
    plain.step(frame);
  }
  EXPECT_EQ(world.checksum(), plain.world.checksum());
}

TEST_F(Check, AStaticCounterIsCaughtWithFrameFieldAndBothValues) {
  static int next_id;
  next_id = 41;
  plant(200, [&] { id = next_id++; });
  const auto caught = run_until_caught();
  EXPECT_EQ(caught.first_frame(), 200);
  EXPECT_EQ(caught.last_frame(), 200);
  EXPECT_THAT(caught.what(),
              testing::HasSubstr("Frame 200 differs when run again: enemy.id is 42, and was 41."));
  EXPECT_EQ(world.frame(), 200);
}

TEST_F(Check, AWallClockReadIsCaught) {
  plant(5, [&] { id = std::chrono::system_clock::now().time_since_epoch().count(); });
  EXPECT_EQ(run_until_caught().difference().value().name, "enemy.id");
}

TEST_F(Check, ACauseThatReachesAWatchOnlyLaterIsCaught) {
  int outside = 0;
  world.spawn([&]() -> takt::Task<> {
    const int unwatched = ++outside;
    co_await takt::wait_frames(20);
    id = unwatched;
  });
  const auto caught = run_until_caught();
  EXPECT_EQ(caught.first_frame(), 1);
  EXPECT_EQ(caught.last_frame(), 21);
  EXPECT_EQ(world.frame(), 60);
}

TEST_F(Check, AStrayRandomDrawIsCaught) {
  bool drawn = false;
  plant(3, [&] {
    if (!std::exchange(drawn, true)) static_cast<void>(takt::random());
  });
  EXPECT_THAT(run_until_caught().what(),
              testing::HasSubstr("Frame 3 differs when run again: the random stream"));
}

TEST_F(Check, AFaultInOnlyOneRunIsCaught) {
  bool thrown = false;
  plant(3, [&] {
    if (!std::exchange(thrown, true)) throw takt::Error{"once"};
  });
  EXPECT_THAT(run_until_caught().what(), testing::HasSubstr("fails in only one"));
}

TEST_F(Check, AFaultInBothRunsIsReportedOnce) {
  int handled = 0;
  world.on_fault([&](const takt::Fault&) { ++handled; });
  for (int frame = 0; frame < 70; ++frame) checker.step(frame == 5 ? faulty : 0);
  EXPECT_EQ(handled, 1);
}

TEST_F(Check, RewindsAreNotTakenForDivergence) {
  takt::History history{checker};
  for (int round = 1; round <= 8; ++round) {
    for (int frame = 0; frame < 70; ++frame) history.step(round);
    for (int back = 0; back < round; ++back) history.seek(history.frame() - 1);
  }
  EXPECT_EQ(world.frame(), 524);
}

TEST(Difference, FollowsTheChecksumAndNamesAWatchThatOneSideLacks) {
  using Readings = std::vector<takt::Reading>;
  const auto text = [](const Readings& expected, const Readings& actual) {
    const auto difference = takt::first_difference(expected, actual);
    return difference ? to_string(*difference) : "none";
  };
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(text({{"x", nan}}, {{"x", -nan}}), "none");
  EXPECT_EQ(text({{"x", 0.0}}, {{"x", -0.0}}), "x is -0, and was 0");
  EXPECT_EQ(text({{"x", 0.3}}, {{"x", 0.1 + 0.2}}), "x is 0.30000000000000004, and was 0.3");
  EXPECT_EQ(text({{"a", true}, {"b", true}}, {{"b", true}}), "a is not watched, and was true");
  EXPECT_EQ(text({{"b", true}}, {{"a", false}, {"b", true}}), "a is false, and was not watched");
}

}  // namespace check_test
