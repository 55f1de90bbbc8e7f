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
