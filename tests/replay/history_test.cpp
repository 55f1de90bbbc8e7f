#include "takt/history.hpp"

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <vector>

#include "replay/walker.hpp"
#include "support/errors.hpp"

namespace history_test {

struct History : testing::Test, Walker {
  takt::HistoryOptions room_for(std::size_t snapshots) const {
    return {.memory_budget = snapshots * world.snapshot().capacity()};
  }
};

TEST_F(History, AnyMixOfStepsAndSeeksGivesTheFramesAsTheyFirstRan) {
  for (const std::size_t snapshots : {2U, 5U, 200U}) {
    const auto options = room_for(snapshots);
    takt::History history{stepper, options};
    std::vector<std::uint64_t> sums{world.checksum()};
    std::mt19937 random{7};
    for (int move = 0; move < 400; ++move) {
      const auto kind = random() % 4;
      const auto at = static_cast<std::size_t>(history.frame() - history.first_frame());
      if (kind == 0) {
        sums.resize(at + 1);
        for (auto count = 1 + (random() % 60); count > 0; --count) {
          history.step(static_cast<int>(random() % 3));
          sums.push_back(world.checksum());
        }
      } else {
        const std::size_t to =
            kind == 1 ? random() % sums.size() : at - std::min<std::size_t>(at, random() % 4);
        history.seek(history.first_frame() + static_cast<std::int64_t>(to));
        ASSERT_EQ(world.checksum(), sums[to]);
      }
      ASSERT_EQ(history.last_frame() - history.first_frame() + 1, std::ssize(sums));
      ASSERT_LE(history.memory(), options.memory_budget);
    }
  }
}

TEST_F(History, InputsCountAgainstTheBudget) {
  const auto options = room_for(12);
  takt::History history{stepper, options};
  for (int frame = 0; frame < 3000; ++frame) {
    history.step(frame);
    ASSERT_LE(history.memory(), options.memory_budget);
  }
  EXPECT_GT(history.inputs().memory(), 3000 * sizeof(int));
}

TEST_F(History, AWorldThatOutgrowsTheBudgetCanStillSeek) {
  const auto options = room_for(3);
  takt::History<int> history{{world,
                              [&](int input) {
                                if (input == 1) world.make<std::array<char, 500'000>>();
                                step(input);
                              }},
                             options};
  for (int frame = 1; frame <= 30; ++frame) history.step(frame == 10 ? 1 : 0);
  const auto sum = world.checksum();
  history.seek(20);
  history.seek(30);
  EXPECT_EQ(world.checksum(), sum);
  EXPECT_LE(history.memory(), options.memory_budget);
}

// 24 snapshots are what the default budget holds of a world of 10 MB.
TEST_F(History, ALongRewindNeverStallsThoughFewSnapshotsFit) {
  takt::History history{stepper, room_for(24)};
  for (int frame = 0; frame < 10'000; ++frame) history.step(0);
  std::int64_t most = 0;
  for (int back = 0; back < 1800; ++back) {
    steps = 0;
    history.seek(history.frame() - 1);
    most = std::max(most, steps);
  }
  EXPECT_LE(most, 16);
}

TEST_F(History, SeekingAheadByOneRunsOneFrame) {
  takt::History history{stepper, room_for(3)};
  for (int frame = 0; frame < 100; ++frame) history.step(0);
  history.seek(0);
  steps = 0;
  for (int frame = 1; frame <= 100; ++frame) history.seek(frame);
  EXPECT_LE(steps, 100);
}

TEST_F(History, AFaultIsReportedOnceAndItsFrameIsKept) {
  takt::History history{stepper, room_for(2)};
  history.step(0);
  EXPECT_THROW(history.step(faulty), takt::Fault);
  int handled = 0;
  world.on_fault([&](const takt::Fault&) { ++handled; });
  history.step(faulty);
  const auto sum = world.checksum();
  history.seek(0);
  history.seek(3);
  EXPECT_EQ(world.checksum(), sum);
  EXPECT_EQ(handled, 1);
}

TEST_F(History, AStepThatThrowsBeforeItsFrameIsUndone) {
  takt::History history{stepper};
  history.step(1);
  const auto sum = world.checksum();
  history.step(2);
  history.seek(1);
  EXPECT_ERROR(history.step(refused), "refused");
  EXPECT_EQ(world.checksum(), sum);
  EXPECT_EQ(history.last_frame(), 2);
}

TEST_F(History, DeliveriesComeAgainInTheirFrameAndStartNoWork) {
  takt::Inbox inbox{world};
  std::vector<takt::Sender<int>> senders;
  auto& resumed = world.make<std::int64_t>();
  world.spawn([&]() -> takt::Task<> {
    auto request = inbox.request<int>([&](const auto& sender) { senders.push_back(sender); });
    const int result = co_await request;
    resumed = takt::frame() * result;
  });
  takt::History<int> history{{world, [&](int input) { step(input); }, &inbox}};
  history.step(0);
  history.step(0);
  senders.at(0).send(10);
  history.step(0);
  history.seek(0);
  history.seek(3);
  EXPECT_EQ(resumed, 30);
  EXPECT_EQ(senders.size(), 1);

  history.seek(2);
  history.step(0);
  EXPECT_TRUE(history.inputs().deliveries(3).empty());
  senders.at(1).send(100);
  history.step(0);
  EXPECT_EQ(resumed, 400);
}

// The walker, with a level of 400 KB that the step function changes.
struct Differences : History {
  takt::Stepper<int> changing(std::size_t count, std::size_t stride) {
    return {world, [this, count, stride](int input) {
              const auto from = static_cast<std::size_t>(world.frame()) * stride;
              for (std::size_t i = 0; i < count; ++i) ++cells[(from + i) % size];
              step(input);
            }};
  }

  std::int64_t most_run_again(takt::History<int>& history, int frames) {
    std::int64_t most = 0;
    for (; frames > 0; --frames) {
      steps = 0;
      history.seek(history.frame() - 1);
      most = std::max(most, steps);
    }
    return most;
  }

  // Seeking forwards frame by frame makes no keyframe, and runs each frame that has none.
  std::int64_t keyframes(takt::History<int>& history) {
    history.seek(0);
    steps = 0;
    while (history.frame() < history.last_frame()) history.seek(history.frame() + 1);
    return 1 + history.last_frame() - steps;
  }

  static constexpr std::size_t size = 100'000;
  std::uint32_t* cells = world.make<takt::vector<std::uint32_t>>(size).data();
};

TEST_F(Differences, LateInAGameWithOneMebibyteNoStepBackRunsManyFrames) {
  takt::History history{changing(1, 7919), {.memory_budget = 1U << 20U}};
  for (int frame = 0; frame < 7200; ++frame) history.step(frame / 1000);
  EXPECT_LE(history.memory(), 1U << 20U);
  EXPECT_LE(most_run_again(history, 120), 16);
}

TEST_F(Differences, ABudgetHoldsTenTimesTheKeyframesWhereLittleChanges) {
  takt::History history{changing(900, 0), room_for(6)};
  for (int frame = 0; frame < 1200; ++frame) history.step(0);
  EXPECT_GE(keyframes(history), 60);
}

TEST_F(Differences, WhereAllChangesItHoldsAsManyAsWholeSnapshotsFit) {
  takt::History history{changing(size, 0), room_for(6)};
  for (int frame = 0; frame < 60; ++frame) history.step(0);
  EXPECT_GE(keyframes(history), 6);
}

TEST_F(Differences, ALongSeekCanBeDoneInPartsBetweenWhichTheWorldIsAsItWas) {
  takt::History history{changing(1, 1), room_for(1)};
  history.step(0);
  std::fill_n(cells, size, 1);  // so that no later frame fits beside the first
  for (int frame = 1; frame < 499; ++frame) history.step(1);
  const auto before = world.checksum();
  history.step(2);
  const auto now = world.checksum();
  int calls = 1;
  for (steps = 0; !history.try_seek(499, [&] { return steps % 50 != 0; }); ++calls) {
    ASSERT_EQ(history.frame(), 500);
    ASSERT_EQ(world.checksum(), now);
    ASSERT_LT(calls, 20);
  }
  EXPECT_GE(calls, 5);
  EXPECT_EQ(world.checksum(), before);
}

TEST_F(History, HolesThatMoveAndTrackedStateThatGrowsComeBackExactly) {
  auto& levels = world.make<takt::vector<takt::vector<int>>>();
  for (int i = 0; i < 6; ++i) levels.emplace_back(takt::vector<int>{world});
  std::vector<std::byte> outside;
  world.track([&](auto& bytes) { bytes = outside; },
              [&](auto bytes) { outside.assign(bytes.begin(), bytes.end()); });
  const auto change = [&](int input) {
    const auto roll = static_cast<std::size_t>(input);
    auto& level = levels[roll % 6];
    if (roll % 11 == 0) level = takt::vector<int>(roll % 5000, input, world);
    if (!level.empty()) level[roll % level.size()] = input;
    outside.resize(roll % 7 == 0 ? roll % 50 : outside.size() + 1, static_cast<std::byte>(input));
    step(input);
  };
  const auto digest = [&] {
    std::uint64_t sum = world.checksum();
    for (const auto& level : levels)
      for (const int cell : level) sum = (sum * 31) + static_cast<std::uint64_t>(cell);
    for (const std::byte byte : outside) sum = (sum * 31) + std::to_integer<std::uint64_t>(byte);
    return sum;
  };
  for (const std::size_t budget : {200'000U, 4'000'000U}) {
    takt::History<int> history{{world, change}, {.memory_budget = budget}};
    std::vector<std::uint64_t> sums{digest()};
    std::mt19937 random{3};
    for (int round = 0; round < 8; ++round) {
      sums.resize(static_cast<std::size_t>(history.frame() - history.first_frame()) + 1);
      for (int frame = 0; frame < 120; ++frame) {
        history.step(static_cast<int>(random() % 100'000));
        sums.push_back(digest());
      }
      for (const std::size_t to : {random() % sums.size(), random() % sums.size(), sums.size() - 9}) {
        history.seek(history.first_frame() + static_cast<std::int64_t>(to));
        ASSERT_EQ(digest(), sums[to]);
        ASSERT_LE(history.memory(), budget);
      }
    }
  }
}

TEST_F(History, WhatOnlyDroppedKeyframesHoldIsFreed) {
  std::weak_ptr<const takt::detail::HeldSet> held;
  takt::History<int> history{{world, [&](int input) {
                                takt::vector<int> outside(100, 1);
                                if (input == 1) world.make<takt::vector<int>>().swap(outside);
                                step(input);
                              }}};
  for (int frame = 1; frame <= 20; ++frame) history.step(frame == 10 ? 1 : 0);
  history.seek(17);
  {
    takt::Snapshot snapshot = world.snapshot();
    held = data_of(snapshot).layout.held;
  }
  history.seek(5);
  EXPECT_FALSE(held.expired());
  history.step(0);
  EXPECT_TRUE(held.expired());
}

TEST_F(History, LargeDeliveriesDoNotCrowdOutTheSnapshots) {
  const auto options = room_for(4);
  takt::History history{stepper, options};
  const std::array large{takt::Delivery{1, false, std::vector<std::byte>(2 * options.memory_budget)}};
  history.step(0, large);
  for (int frame = 0; frame < 200; ++frame) history.step(0);
  steps = 0;
  history.seek(200);
  EXPECT_LE(steps, 16);
  EXPECT_LE(history.memory(), options.memory_budget);
  EXPECT_GT(history.inputs().memory(), options.memory_budget);
}

TEST_F(History, MisuseIsNamed) {
  EXPECT_ERROR(takt::History(stepper, {.memory_budget = 100}), "cannot hold one snapshot");
  EXPECT_ERROR(takt::History<int>({world, [](int) {}}).step(0), "must run exactly one");

  takt::History history{stepper};
  history.step(0);
  const auto sum = world.checksum();
  EXPECT_ERROR(history.seek(2), "takes frames 0 to 1");
  world.step();
  EXPECT_ERROR(history.step(0), "only through the History");
  history.seek(1);
  EXPECT_EQ(world.checksum(), sum);
}

}  // namespace history_test
