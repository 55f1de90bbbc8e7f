#include "input/touch_controls.hpp"

#include "host/probe.hpp"

namespace touch_test {

using takt::Action;
using takt::Vec2;
constexpr Action jump{0, "high_jump"};

struct Touching : testing::Test {
  static takt::Game make() {
    takt::Game game;
    game.bindings.bind(jump, takt::Key::z);
    return game;
  }

  // A phone on its side, whose buttons have a radius of 40.
  Touching() { controls.lay_out({880, 440}, 1, true); }
  static constexpr Vec2 stick{80, 360};
  static constexpr Vec2 first_button{824, 352};

  takt::SeatInput tap(Vec2 at) {
    controls.press(7, at);
    controls.release(7);
    return mapper.take().seats[0];
  }

  takt::Game game = make();
  takt::InputMapper mapper{game.bindings};
  takt::host::TouchControls controls{game, mapper, [](Vec2 pixel) { return pixel / 2; }};
};

TEST_F(Touching, TheFirstTouchShowsTheControlsAndIsAClickAndAKeyHidesThem) {
  EXPECT_EQ(tap(first_button), (takt::SeatInput{.mouse{.x = 412, .y = 176, .clicks = 1}}));
  EXPECT_EQ(tap(first_button), (takt::SeatInput{.bounced = jump.bit(), .mouse{.x = 412, .y = 176}}));
  mapper.key(takt::Key::x, true);
  EXPECT_FALSE(controls.shown());
  EXPECT_EQ(takt::host::touch_label(game.touch, jump), "High jump");
}

TEST_F(Touching, ThreeFingersRunJumpAndPointAtOnce) {
  tap({});
  controls.press(1, stick);
  controls.press(2, first_button);
  controls.press(3, {400, 100});
  controls.move(1, stick + Vec2{300, 0});
  EXPECT_EQ(mapper.take().seats[0], (takt::SeatInput{.held = Action::right.bit() | jump.bit(),
                                                     .axes{32767},
                                                     .mouse{.x = 200, .y = 50, .clicks = 1}}));
  controls.release(2);
  EXPECT_EQ(mapper.take().seats[0].held, Action::right.bit());
  controls.release_all();
  EXPECT_EQ(mapper.take().seats[0], (takt::SeatInput{.mouse{.x = 200, .y = 50}}));
  controls.press(1, {40, 40});
  EXPECT_TRUE(controls.holds_rewind());
}

TEST_F(Touching, ATapCancelsARebindingAndIsNoClick) {
  mapper.serve(std::array{takt::SeatRequest{.kind = takt::SeatRequest::Kind::rebind, .action = jump}});
  EXPECT_EQ(tap({400, 100}), (takt::SeatInput{.rebinding{takt::Rebinding::Outcome::cancelled}}));
}

TEST_F(Touching, AGameChoosesItsOwnButtons) {
  game.touch = {.stick = false, .buttons = {{{jump, "Hop", Vec2{0.5F, 0.5F}}}}};
  takt::host::TouchControls own{game, mapper, [](Vec2 pixel) { return pixel; }};
  own.lay_out({440, 880}, 1, false);
  tap({});
  own.press(1, {220, 440});
  own.press(2, {110, 740});
  const takt::SeatInput input = mapper.take().seats[0];
  EXPECT_EQ(input.held, jump.bit());
  EXPECT_EQ(input.mouse.clicks, 1);
  EXPECT_EQ(takt::host::touch_label(game.touch, jump), "Hop");
}

}  // namespace touch_test
