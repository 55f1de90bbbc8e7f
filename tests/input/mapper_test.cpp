#include <gtest/gtest.h>

#include "support/errors.hpp"
#include "takt/input_mapper.hpp"
#include "takt/script.hpp"

namespace mapper_test {

using takt::Action;
using takt::Axis;
using takt::Key;
using takt::SeatInput;

constexpr Action fire{0, "fire"};
constexpr std::uint32_t up = Action::up.bit();

struct Mapper : testing::Test {
  takt::InputMapper mapper{takt::Bindings{}};
  SeatInput step() { return mapper.take().seats[0]; }
};

TEST_F(Mapper, DownAndUpBetweenStepsReachesExactlyOneStep) {
  mapper.key(Key::up, true);
  mapper.key(Key::up, false);
  EXPECT_EQ(step(), (SeatInput{.bounced = up}));
  EXPECT_EQ(step(), SeatInput{});
}

TEST_F(Mapper, UpAndDownBetweenStepsIsABounceToo) {
  mapper.key(Key::up, true);
  step();
  mapper.key(Key::up, false);
  mapper.key(Key::up, true);
  EXPECT_EQ(step(), (SeatInput{.held = up, .bounced = up}));
}

TEST_F(Mapper, KeyRepeatIsNoPress) {
  for (int repeat = 0; repeat < 3; ++repeat) {
    mapper.key(Key::up, true);
    EXPECT_EQ(step(), (SeatInput{.held = up}));
  }
}

TEST_F(Mapper, AnActionStaysHeldWhileOneOfItsKeysIs) {
  mapper.key(Key::up, true);
  mapper.key(Key::w, true);
  mapper.key(Key::up, false);
  EXPECT_EQ(step(), (SeatInput{.held = up}));
}

TEST_F(Mapper, LosingFocusReleasesEveryKey) {
  mapper.key(Key::up, true);
  mapper.key(Key::left, true);
  EXPECT_EQ(step().held, up | Action::left.bit());
  mapper.focus_lost();
  EXPECT_EQ(step(), SeatInput{});
  mapper.key(Key::up, false);
  EXPECT_EQ(step(), SeatInput{});
}

TEST_F(Mapper, MouseMotionIsNeitherLostNorSeenTwice) {
  mapper.mouse_moved({7, 0}, {7, 0.5F});
  mapper.mouse_moved({12, 1}, {5, 0.25F});
  EXPECT_EQ(mapper.take().seats[0].mouse, (takt::MouseInput{.x = 12, .y = 1, .moved_x = 12}));
  EXPECT_EQ(mapper.take().seats[0].mouse.moved_x, 0);
  mapper.mouse_moved({12, 1}, {0, 0.25F});
  EXPECT_EQ(mapper.take().seats[0].mouse.moved_y, 1);
}

TEST_F(Mapper, TheDeadZoneIsSilentAndTheRestIsStretched) {
  const std::size_t seat = *mapper.pad_connected("pad");
  mapper.pad_axis(seat, Axis::left_x, 0.19F);
  EXPECT_EQ(step(), SeatInput{});
  mapper.pad_axis(seat, Axis::left_x, 0.6F);
  const SeatInput half = step();
  EXPECT_NEAR(half.axes[0], 16383, 2);
  EXPECT_EQ(half.held, Action::right.bit());
}

TEST_F(Mapper, APadReturnsToItsOldSeat) {
  EXPECT_EQ(mapper.pad_connected("red"), 0U);
  EXPECT_EQ(mapper.pad_connected("blue"), 1U);
  mapper.pad_disconnected(0);
  mapper.pad_disconnected(1);
  EXPECT_EQ(mapper.pad_connected("green"), 0U);
  EXPECT_EQ(mapper.pad_connected("blue"), 1U);
  EXPECT_EQ(mapper.pad_connected("blue"), 2U);
  EXPECT_EQ(mapper.pad_connected("white"), 3U);
  EXPECT_EQ(mapper.pad_connected("red"), std::nullopt);
}

TEST_F(Mapper, AnEventOfAnAbsentPadIsAnError) {
  EXPECT_ERROR(mapper.pad_button(0, takt::PadButton::a, true), "no pad");
}

TEST_F(Mapper, LiveAndScriptedInputAreTheSame) {
  const takt::Script script{"1 tap up\n3 press up\n3 release up\n4 press up\n5 release up\n5 press up", {}};
  const std::vector<std::vector<bool>> events{{true}, {false}, {true, false}, {true}, {false, true}, {}};
  for (std::int64_t frame = 1; const auto& changes : events) {
    for (const bool down : changes) mapper.key(Key::up, down);
    EXPECT_EQ(mapper.take(), script.at(frame++));
  }
}

TEST(Bindings, AKeyPlaysInItsSeat) {
  takt::InputMapper mapper{takt::Bindings{}.unbind(Action::up).bind(fire, Key::up, 1)};
  mapper.key(Key::up, true);
  const takt::Input input = mapper.take();
  EXPECT_EQ(input.seats[0].held, 0U);
  EXPECT_EQ(input.seats[1].held, fire.bit());
}

TEST(Bindings, MisuseIsNamed) {
  takt::Bindings bindings;
  bindings.bind(fire, Key::x);
  EXPECT_EQ(bindings.action("FIRE"), fire);
  EXPECT_ERROR(bindings.bind(Action(0, "shoot"), Key::z), "share a number");
  EXPECT_ERROR(bindings.bind(Action(1, "Up"), Key::z), "share a name");
  EXPECT_ERROR(bindings.bind(fire, Key::z, 4), "seat");
  EXPECT_ERROR(bindings.set_dead_zone(1), "dead zone");
}

}  // namespace mapper_test
