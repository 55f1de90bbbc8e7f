#include "takt/rollback.hpp"

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <vector>

#include "replay/walker.hpp"
#include "support/errors.hpp"
#include "takt/reconciler.hpp"

namespace rollback_test {

struct Rollback : testing::Test, Walker {
  void run(int frames, int input = 0) {
    for (; frames > 0; --frames) {
      rollback.advance(input);
      rollback.save();
    }
  }

  takt::Rollback<int> rollback{stepper, {.max_saved_frames = 40}};
};

TEST_F(Rollback, CorrectedGuessesGiveTheChecksumsOfAWorldThatNeverGuessed) {
  Walker truth;
  rollback.save();
  for (int frame = 1; frame <= 100; ++frame) {
    run(frame % 8, 1000);
    rollback.load(frame - 1);
    run(1, frame);
    rollback.confirm(frame);
    truth.step(frame);
    ASSERT_EQ(rollback.checksum(frame), truth.world.checksum());
  }
}

TEST(SparseRollback, RunsFramesAgainInPlaceOfCopiesAndReportsAndVisitsEachOnce) {
  Walker truth;
  Walker large;
  large.world.make<std::array<char, 4'000'000>>();
  std::array<std::vector<std::int64_t>, 2> faults;
  truth.world.on_fault([&](const takt::Fault& fault) { faults[0].push_back(fault.failures()[0].frame); });
  large.world.on_fault([&](const takt::Fault& fault) { faults[1].push_back(fault.failures()[0].frame); });
  std::vector<std::int64_t> visits;
  takt::Rollback<int> rollback{large.stepper,
                               {.confirmed = [&] { visits.push_back(large.world.frame()); },
                                .needs_confirmed = [&] { return large.world.frame() % 100 == 0; },
                                .sparse = true}};
  std::int64_t advances = 0;
  const auto run = [&](int input) {
    rollback.advance(input);
    rollback.save();
    ++advances;
  };
  rollback.save();
  std::mt19937 random{1};
  for (int frame = 1; frame <= 300; ++frame) {
    const int input = frame % 70 == 0 ? Walker::faulty : frame;
    for (auto guesses = random() % 4; guesses > 0; --guesses) run(guesses == 3 ? Walker::faulty : 1000);
    rollback.load(frame - 1);
    run(input);
    for (auto guesses = random() % 3; guesses > 0; --guesses) run(1000);
    rollback.confirm(frame);
    truth.step(input);
    ASSERT_EQ(rollback.checksum(frame), truth.world.checksum());
  }
  EXPECT_GT(large.steps, advances);
  EXPECT_EQ(visits, (std::vector<std::int64_t>{100, 200, 300}));
  EXPECT_EQ(faults[1], faults[0]);
}

TEST_F(Rollback, BackFromAFightIntoItsIntroControlsLockAndUnlockInTheSameFrame) {
  auto& locked = world.make<bool>();
  world.spawn([&]() -> takt::Task<> {
    {
      locked = true;
      const auto unlock = takt::defer([&] { locked = false; });
      co_await takt::wait_frames(10);
    }
    co_await takt::forever();
  });
  run(20);
  EXPECT_FALSE(locked);
  rollback.load(4);
  EXPECT_TRUE(locked);
  run(6);
  EXPECT_TRUE(locked);
  run(1);
  EXPECT_FALSE(locked);
}

TEST_F(Rollback, ADestroyedItemComesBackAndLaterItemsGetTheSameHandles) {
  auto& items = world.make<takt::Pool<int>>();
  const auto sword = items.add(7);
  run(1);
  const auto later = items.add(8);
  rollback.load(1);

  items.remove(sword);
  run(1);
  items.add(9);
  EXPECT_EQ(items.get(sword), nullptr);
  rollback.load(1);
  EXPECT_EQ(*items.get(sword), 7);
  EXPECT_EQ(items.add(8), later);
}

TEST_F(Rollback, EveryFramePredictedRightlyPlaysEverySoundOnce) {
  std::vector<int> played;
  takt::Reconciler<int> sounds{
      {.start = [&](int sound, auto) { played.push_back(sound); }, .stop = [](int, auto) { ADD_FAILURE(); }}};
  auto& outbox = world.make<takt::Events<int>>();
  world.spawn([&]() -> takt::Task<> {
    for (int sound = 1;; ++sound) {
      outbox.emit(sound);
      co_await takt::wait_frames(2);
    }
  });
  rollback.save();
  for (std::int64_t newest = 1; newest <= 10; ++newest) {
    rollback.load(rollback.confirmed_frame());
    while (rollback.frame() < newest) {
      run(1);
      sounds.record(rollback.frame(), outbox);
    }
    rollback.confirm(newest - 4);
    sounds.confirm(newest - 4);
  }
  EXPECT_THAT(played, testing::ElementsAre(1, 2, 3, 4, 5));
}

TEST_F(Rollback, AFaultIsReportedWhenConfirmedAndNeverIfRolledBack) {
  rollback.save();
  run(1, faulty);
  rollback.load(0);
  run(1);
  run(2, faulty);
  rollback.confirm(1);
  EXPECT_ERROR(rollback.confirm(3), "in frame 2: stumbled");
  EXPECT_ERROR(rollback.confirm(3), "in frame 3: stumbled");
  rollback.confirm(3);
  EXPECT_EQ(rollback.confirmed_frame(), 3);
}

TEST_F(Rollback, WithAWindowEachSaveConfirmsTheFrameThatCanNoLongerChange) {
  rollback = takt::Rollback<int>{stepper, {.max_saved_frames = 11, .window = 8}};
  rollback.save();
  run(100);
  EXPECT_EQ(rollback.confirmed_frame(), 91);
  rollback.load(91);
  run(1, faulty);
  run(8);
  EXPECT_ERROR(run(1), "in frame 92: stumbled");
  EXPECT_ERROR((takt::Rollback<int>{stepper, {.window = -1}}), "must not be negative");
}

TEST_F(Rollback, EachConfirmedFrameIsVisitedOnceAsItReallyWas) {
  std::vector<std::uint64_t> seen;
  rollback = takt::Rollback<int>{stepper, {.confirmed = [&] { seen.push_back(world.checksum()); }}};
  rollback.save();
  run(3, 1000);
  rollback.load(0);
  run(5, 1);
  const std::vector truth{rollback.checksum(1), rollback.checksum(2), rollback.checksum(3)};
  for (const int frame : {2, 1, 3}) rollback.confirm(frame);
  EXPECT_EQ(seen, truth);
  EXPECT_EQ(rollback.frame(), 5);
}

TEST_F(Rollback, AVisitThatThrowsLeavesTheWorldInThePresent) {
  rollback = takt::Rollback<int>{stepper, {.confirmed = [] { throw takt::Error{"disk full"}; }}};
  run(5);
  EXPECT_ERROR(rollback.confirm(3), "disk full");
  EXPECT_EQ(rollback.frame(), 5);
  EXPECT_EQ(rollback.confirmed_frame(), 1);
}

TEST_F(Rollback, TheChecksumCanBeTheGamesOwn) {
  rollback = takt::Rollback<int>{stepper, {.checksum = [&] { return world.checksum() + 1; }}};
  run(1);
  EXPECT_EQ(rollback.checksum(1), world.checksum() + 1);
}

TEST_F(Rollback, MisuseIsNamedAndChangesNothing) {
  run(5);
  rollback.confirm(3);
  EXPECT_ERROR(rollback.load(2), "frame 3 is confirmed");
  EXPECT_ERROR(rollback.confirm(6), "the world is at frame 5");
  rollback.load(4);
  EXPECT_ERROR(rollback.load(5), "not saved");
  EXPECT_EQ(rollback.frame(), 4);
  EXPECT_ERROR(run(50), "Call confirm()");
}

}  // namespace rollback_test
