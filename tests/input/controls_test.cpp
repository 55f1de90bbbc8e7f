#include "takt/controls.hpp"

#include <gtest/gtest.h>

#include "support/errors.hpp"
#include "takt/takt.hpp"

namespace controls_test {

using takt::Action;

constexpr Action jump{0, "jump"};

struct Controls : testing::Test {
  takt::World world;
  takt::Controls& controls = world.make<takt::Controls>();
  takt::Input input;

  void step(int count = 1) {
    for (int i = 0; i < count; ++i) {
      controls.feed(input);
      world.step();
    }
  }
};

takt::Task<> log_frames(const takt::Button& button, std::vector<std::int64_t>& frames) {
  co_await button.pressed();
  frames.push_back(takt::frame());
  co_await button.held();
  frames.push_back(takt::frame());
  co_await button.released();
  frames.push_back(takt::frame());
  co_await button.held();
  frames.push_back(takt::frame());
}

TEST_F(Controls, HeldPressedAndReleasedCanBeAwaited) {
  std::vector<std::int64_t> frames;
  world.spawn(log_frames, controls[jump], frames);
  for (const bool down : {false, true, true, false, false, true}) {
    input.seats[0].hold(jump, down);
    step();
  }
  EXPECT_THAT(frames, testing::ElementsAre(2, 2, 4, 6));
}

TEST_F(Controls, ALoopAroundHeldRunsOnceAFrame) {
  int shots = 0;
  world.spawn([&]() -> takt::Task<> {
    for (; shots < 100; ++shots) co_await controls[jump].held();
  });
  input.seats[0].hold(jump);
  step(3);
  EXPECT_EQ(shots, 3);
}

TEST_F(Controls, RepeatingAnInputRepeatsNoPress) {
  input.seats[0].hold(jump);
  step();
  EXPECT_TRUE(controls[jump].pressed());
  step();
  EXPECT_FALSE(controls[jump].pressed());
  EXPECT_TRUE(controls[jump].held());
}

TEST_F(Controls, ABounceIsOnePressAndOneRelease) {
  input.seats[0].bounced = jump.bit();
  step();
  EXPECT_TRUE(controls[jump].pressed());
  EXPECT_TRUE(controls[jump].released());
  EXPECT_FALSE(controls[jump].held());
}

TEST_F(Controls, ABufferedPressIsConsumedOnceWithinItsWindow) {
  input.seats[0].hold(jump);
  step(6);
  EXPECT_FALSE(controls[jump].consume_press(5));
  EXPECT_TRUE(controls[jump].consume_press(6));
  EXPECT_FALSE(controls[jump].consume_press(6));
}

TEST_F(Controls, SeatsAreApartAndTheWholeIsAnybody) {
  input.seats[2].hold(jump);
  input.seats[1].axes[0] = -32767;
  input.seats[3].axes[0] = 100;
  step();
  EXPECT_TRUE(controls.seat(2)[jump].pressed());
  EXPECT_FALSE(controls.seat(0)[jump].pressed());
  EXPECT_TRUE(controls[jump].pressed());
  EXPECT_EQ(controls.axis(takt::Axis::left_x), -1);
  EXPECT_ERROR(static_cast<void>(controls.seat(4)), "four seats");
}

TEST_F(Controls, ADiagonalIsNoFaster) {
  input.seats[0].hold(Action::up);
  input.seats[0].hold(Action::right);
  step();
  EXPECT_FLOAT_EQ(length(controls.movement()), 1);
  EXPECT_LT(controls.movement().y, 0);
}

TEST_F(Controls, RewindWithTheWorld) {
  const takt::Snapshot before = world.snapshot();
  input.seats[0].hold(jump);
  step(2);
  world.restore(before);
  EXPECT_FALSE(controls[jump].held());
  step();
  EXPECT_TRUE(controls[jump].pressed());
}

TEST(Guess, RepeatsWhatLastsAndNothingThatHappensOnce) {
  takt::Input lasting;
  lasting.seats[1] = {.held = 1, .axes = {5}, .settings = {7}, .absent = 1};
  lasting.seats[0].mouse = lasting.seats[2].mouse = {.x = 3, .y = 4};
  takt::Input input = lasting;
  input.seats[1].bounced = 2;
  input.seats[1].text = {'a'};
  input.seats[1].rebinding.outcome = takt::Rebinding::Outcome::bound;
  input.seats[0].mouse = input.seats[2].mouse = {3, 4, 1, 1, 1, 1};
  EXPECT_EQ(input.repeated(), lasting);
}

}  // namespace controls_test
