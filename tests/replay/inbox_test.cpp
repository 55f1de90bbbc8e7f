#include "takt/inbox.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <stdexcept>
#include <thread>

#include "support/errors.hpp"
#include "takt/check.hpp"
#include "takt/takt.hpp"

namespace inbox_test {

using Senders = std::vector<takt::Sender<int>>;

takt::Task<> ask(takt::Inbox& inbox, Senders& senders, int& result) {
  auto request = inbox.request<int>([&](const takt::Sender<int>& sender) { senders.push_back(sender); });
  result = co_await request;
}

struct Inbox : testing::Test {
  void step() {
    inbox.deliver(inbox.collect());
    world.step();
  }

  takt::TaskHandle ask_and_start() {
    auto task = world.spawn(ask, inbox, senders, result);
    step();
    step();
    return task;
  }

  Senders senders;
  takt::World world;
  takt::Inbox inbox{world};
  int& result = world.make<int>();
};

TEST_F(Inbox, WaiterResumesOnTheGameThreadInTheFrameAfterTheSend) {
  std::thread worker;
  std::thread::id resumed_on;
  world.spawn([&]() -> takt::Task<> {
    auto load = inbox.request<std::vector<std::string>>([&](auto sender) {
      worker = std::thread{[sender] { sender.send({"a line too long to lie within a string", ""}); }};
    });
    const takt::vector<takt::string> lines = co_await load;
    EXPECT_THAT(lines, testing::ElementsAre("a line too long to lie within a string", ""));
    resumed_on = std::this_thread::get_id();
  });
  step();
  const auto early = inbox.collect();
  worker.join();
  inbox.deliver(early);
  step();
  EXPECT_EQ(resumed_on, std::this_thread::get_id());
}

TEST_F(Inbox, OnlyTheFirstAnswerCounts) {
  ask_and_start();
  EXPECT_TRUE(senders.at(0).wanted());
  senders[0].send(1);
  senders[0].send(2);
  senders[0].fail("late");
  step();
  EXPECT_EQ(result, 1);
  EXPECT_EQ(senders.size(), 1);
}

TEST_F(Inbox, AnswersComeInTheOrderAskedNotTheOrderSent) {
  ask_and_start();
  ask_and_start();
  senders.at(1).send(2);
  senders[0].send(1);
  const auto arrived = inbox.collect();
  ASSERT_EQ(arrived.size(), 2);
  EXPECT_EQ(arrived[0].ticket, 1);
  EXPECT_EQ(arrived[1].ticket, 2);
}

TEST_F(Inbox, SendToADeadWaiterGoesNowhere) {
  ask_and_start().cancel();
  step();
  EXPECT_FALSE(senders.at(0).wanted());
  senders[0].send(1);
  EXPECT_TRUE(inbox.collect().empty());
}

TEST_F(Inbox, SenderOutlivesInboxAndWorld) {
  {
    takt::World brief;
    takt::Inbox its{brief};
    brief.spawn(ask, its, senders, result);
    brief.step();
    EXPECT_TRUE(its.collect().empty());
  }
  EXPECT_FALSE(senders.at(0).wanted());
  std::thread{[&] { senders[0].send(1); }}.join();
  EXPECT_EQ(result, 0);
}

TEST_F(Inbox, SendFromAnAbandonedFutureReachesNoOtherRequest) {
  const auto before = world.snapshot();
  ask_and_start();
  world.restore(before);
  senders.at(0).send(1);
  ask_and_start();  // has the same ticket
  step();
  EXPECT_EQ(result, 0);
  senders.at(1).send(2);
  step();
  EXPECT_EQ(result, 2);
}

TEST_F(Inbox, RewindToBeforeTheDeliveryStartsTheWorkAgain) {
  ask_and_start();
  const auto waiting = world.snapshot();
  senders.at(0).send(1);
  step();
  world.restore(waiting);
  step();
  EXPECT_EQ(result, 0);
  senders.at(1).send(2);
  step();
  EXPECT_EQ(result, 2);
}

TEST_F(Inbox, WorkInFlightSurvivesARewindThatKeepsItsRequest) {
  ask_and_start();
  const auto waiting = world.snapshot();
  step();
  world.restore(waiting);
  senders.at(0).send(1);
  step();
  EXPECT_EQ(result, 1);
  EXPECT_EQ(senders.size(), 1);
}

TEST_F(Inbox, PausedWaiterGetsItsAnswerAfterThePause) {
  auto& scope = world.make<takt::Scope>();
  scope.spawn(ask, inbox, senders, result);
  step();
  auto pause = scope.pause();
  step();
  senders.at(0).send(1);
  step();
  EXPECT_EQ(result, 0);
  pause.release();
  step();
  EXPECT_EQ(result, 1);
}

TEST_F(Inbox, RequestCanLoseToATimeout) {
  world.spawn([&]() -> takt::Task<> {
    auto request = inbox.request<int>([&](const auto& sender) { senders.push_back(sender); });
    const auto got = co_await takt::timeout(std::chrono::milliseconds{20}, request);
    result = got.value_or(-1);
  });
  for (int i = 0; i < 3; ++i) step();
  EXPECT_EQ(result, -1);
  EXPECT_FALSE(senders.at(0).wanted());
}

TEST_F(Inbox, FailedWorkThrowsInTheWaiter) {
  ask_and_start();
  senders.at(0).fail("no such level");
  EXPECT_ERROR(step(), "no such level");

  ask_and_start();
  senders.clear();
  EXPECT_ERROR(step(), "destroyed with no answer");

  world.spawn([&]() -> takt::Task<> {
    auto request = inbox.request<int>([](const auto&) { throw std::runtime_error{"no thread"}; });
    co_await request;
  });
  step();
  EXPECT_ERROR(step(), "no thread");
}

TEST_F(Inbox, DeliveryOfAnotherTypeIsAnError) {
  ask_and_start();
  inbox.deliver(std::vector{takt::Delivery{1, false, std::vector<std::byte>(3)}});
  EXPECT_ERROR(world.step(), "does not fit");
}

TEST_F(Inbox, MisuseIsNamed) {
  EXPECT_ERROR(world.make<takt::Inbox>(world), "beside the world");
  EXPECT_ERROR(static_cast<void>(inbox.request<int>([](const auto&) {})), "needs a current scope");
  takt::World other;
  other.spawn(ask, inbox, senders, result);
  EXPECT_ERROR(other.step(), "another world");
}

TEST_F(Inbox, TheCheckStartsSlowWorkOnce) {
  const auto stepper = takt::checked<int>({world, [&](const int& /*input*/) { world.step(); }, &inbox});
  world.spawn(ask, inbox, senders, result);
  for (int frame = 0; frame < 130; ++frame) stepper.step(0);
  ASSERT_EQ(senders.size(), 1U);
  senders[0].send(7);
  stepper.step(0);
  EXPECT_EQ(result, 7);
}

}  // namespace inbox_test
