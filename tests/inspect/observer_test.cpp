#include <gmock/gmock.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <takt/observer.hpp>
#include <takt/takt.hpp>
#include <utility>

namespace observer_test {

struct Log : takt::Observer {
  using Observer::Observer;
  void begin_frame(std::int64_t frame) override { text += std::to_string(frame) + '{'; }
  void end_frame() override { text += '}'; }
  void begin_turn(takt::TaskView task) override { text += std::string{task.name()} + '('; }
  void end_turn() override { text += ')'; }
  void begin_span(std::string_view name) override { text += std::string{name} + '['; }
  void end_span() override { text += ']'; }

  std::string text;
};

takt::Task<> busy(std::string& text) {
  for (;;) {
    text += '.';
    co_await takt::next_frame();
  }
}

takt::Task<> nap() { co_await takt::wait_frames(2); }

TEST(Observer, SeesEachTurnAndNoSleeper) {
  takt::World world;
  Log log{world};
  world.spawn({.name = "busy"}, busy, log.text);
  world.spawn({.name = "nap", .phase = takt::Phase::input}, nap);
  for (int i = 0; i < 4; ++i) world.step();
  EXPECT_EQ(log.text, "1{nap()busy(.)}2{busy(.)}3{nap()busy(.)}4{busy(.)}");
}

TEST(Observer, SeesSpansWithinTheTurnThatRunsThem) {
  takt::World world;
  const Log log{world};
  world.spawn({.name = "task"}, []() -> takt::Task<> {
    const takt::detail::TraceSpan span{runtime_of(takt::detail::current_node("test")), "move"};
    co_return;
  });
  world.step();
  EXPECT_EQ(log.text, "1{task(move[])}");
}

TEST(Observer, SeesTheEndOfATurnThatFails) {
  takt::World world;
  const Log log{world};
  world.spawn({.name = "bad"}, []() -> takt::Task<> {
    throw std::runtime_error{"no"};
    co_return;
  });
  EXPECT_THROW(world.step(), takt::Fault);
  EXPECT_EQ(log.text, "1{bad()}");
}

TEST(Observer, ComesAndGoesIndependentlyOfOthersAndOfTheWorld) {
  std::optional<takt::World> world{std::in_place};
  const Log lasting{*world};
  std::string text;
  world->spawn({.name = "t"}, busy, text);
  world->step();
  {
    const Log brief{*world};
    world->step();
    EXPECT_EQ(brief.text, "2{t()}");
  }
  world->step();
  world.reset();
  EXPECT_EQ(lasting.text, "1{t()}2{t()}3{t()}");
}

TEST(Observer, CannotBeMadeDuringAStep) {
  takt::World world;
  world.spawn([&]() -> takt::Task<> {
    const Log log{world};
    co_return;
  });
  EXPECT_THAT([&] { world.step(); },
              testing::ThrowsMessage<takt::Fault>(testing::HasSubstr("between steps")));
}

}  // namespace observer_test
