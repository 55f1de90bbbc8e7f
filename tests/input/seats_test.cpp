#include <gmock/gmock.h>

#include <sstream>

#include "takt/controls.hpp"
#include "takt/input_mapper.hpp"
#include "takt/replay.hpp"
#include "takt/script.hpp"
#include "takt/takt.hpp"

// Who plays with what, and what no player's change can break.

namespace seats_test {

using takt::Action;
using takt::Key;
using takt::PadButton;
constexpr Action jump{0, "jump"};

struct Seats : testing::Test {
  takt::Input step() {
    const takt::Input input = mapper.take();
    controls.feed(input);
    world.step();
    mapper.serve(controls.requests());
    return input;
  }

  takt::Input tap(Key key) {
    mapper.key(key, true);
    const takt::Input input = step();
    mapper.key(key, false);
    step();
    return input;
  }

  takt::Rebinding rebind(Action action, Key key) {
    ask_for(action);
    return tap(key).seats[0].rebinding;
  }

  void ask_for(Action action) {
    world.spawn(
        [this, action]() -> takt::Task<> { static_cast<void>(co_await controls.seat(0).rebind(action)); });
    step();
  }

  void edit(std::size_t max_length) {
    world.spawn([this, max_length]() -> takt::Task<> {
      static_cast<void>(co_await controls.seat(0).edit_text(text, max_length));
    });
    step();
  }

  takt::InputMapper mapper{
      takt::Bindings{}.bind(jump, Key::space).bind(jump, Key::i, 1).bind(jump, Key::k, 1)};
  takt::World world;
  takt::Controls& controls = world.make<takt::Controls>();
  takt::string& text = world.make<takt::string>();
};

TEST_F(Seats, TheOnlyPadComesBackToTheFirstSeatUnderAnotherIdentity) {
  mapper.pad_disconnected(mapper.pad_connected("radio").value_or(9));
  EXPECT_EQ(mapper.pad_connected("cable"), 0);
}

TEST_F(Seats, ATriggerRestsAtZeroAndThePointerLeftOfThePictureIsNegative) {
  mapper.pad_axis(mapper.pad_connected("pad").value_or(9), takt::Axis::left_trigger, -1);
  mapper.mouse_moved({-0.6F, 0.6F}, {});
  EXPECT_EQ(step().seats[0], (takt::SeatInput{.mouse{.x = -1}}));
}

TEST_F(Seats, AKeyboardAndOnePadJoinAsTwoPlayersInEitherOrder) {
  const std::size_t pad = mapper.pad_connected("pad").value_or(9);
  for (const std::size_t pad_seat : {1U, 0U}) {
    std::array<std::optional<takt::Device>, 2> joined;
    for (const std::size_t seat : {0U, 1U})
      world.spawn([&, seat]() -> takt::Task<> { joined[seat] = co_await controls.seat(seat).join(); });
    step();
    if (pad_seat == 1) {
      EXPECT_EQ(tap(Key::enter).seats[0].held, 0);
      tap(Key::enter);  // which is taken
    }
    mapper.pad_button(pad, PadButton::a, true);
    EXPECT_EQ(step().seats[pad_seat].held, 0);
    mapper.pad_button(pad, PadButton::a, false);
    if (pad_seat == 0) tap(Key::enter);
    EXPECT_EQ(joined[pad_seat], takt::Device::pad);
    EXPECT_EQ(joined[1 - pad_seat], takt::Device::keyboard);

    mapper.pad_button(pad, PadButton::left, true);
    const takt::Input input = tap(Key::right);
    mapper.pad_button(pad, PadButton::left, false);
    EXPECT_EQ(input.seats[pad_seat].held, Action::left.bit());
    EXPECT_EQ(input.seats[1 - pad_seat].held, Action::right.bit());
    EXPECT_EQ(mapper.control_name(Action::confirm, 1 - pad_seat, {}), "Enter");
  }
}

TEST_F(Seats, NoRebindingTakesAMenusKeys) {
  rebind(jump, Key::enter);
  EXPECT_EQ(tap(Key::enter).seats[0].held, jump.bit() | Action::confirm.bit());
  EXPECT_EQ(rebind(Action::left, Key::enter).outcome, takt::Rebinding::Outcome::refused);
  rebind(jump, Key::up);
  rebind(Action::left, Key::space);
  EXPECT_EQ(tap(Key::up).seats[0].held, jump.bit());
  EXPECT_EQ(tap(Key::left).seats[0].held, 0);
  mapper.set_in_menu(true);
  EXPECT_EQ(tap(Key::up).seats[0].held, Action::up.bit());
  EXPECT_EQ(tap(Key::left).seats[0].held, Action::left.bit());
  EXPECT_EQ(tap(Key::enter).seats[0].held, Action::confirm.bit());
}

TEST_F(Seats, ARebindingSaysWhoseKeyItWasAndAShortcutBindsNothing) {
  const takt::Rebinding taken = rebind(jump, Key::i);
  EXPECT_TRUE(taken.conflicts_with(jump) && taken.conflicts_in(1) && !taken.conflicts_in(0));
  ask_for(jump);
  mapper.key(Key::left_alt, true);
  mapper.shortcut_used();
  mapper.key(Key::left_alt, false);
  step();
  EXPECT_TRUE(mapper.rebinding());
}

TEST_F(Seats, AClickNeedsNoBindingAndIsStoredAndScripted) {
  for (const bool down : {true, false}) mapper.mouse_button(takt::MouseButton::left, down);
  mapper.mouse_moved({3, 4}, {});
  takt::Input input = step();
  EXPECT_EQ(input, (takt::Script{"1 Click 3 4", {}}.at(1)));
  EXPECT_EQ(input.seats[0].mouse.clicks, 1);
  EXPECT_EQ(step().seats[0].mouse.clicks, 0);

  takt::Replay replay{{"clicks"}};
  replay.inputs.push(input);
  for (takt::SeatInput& seat : input.seats)
    seat = {.rebinding{.conflict_seats = 2}, .mouse{.clicks = 1, .right_clicks = 2}};
  replay.inputs.push(input);
  std::stringstream file;
  replay.write(file);
  const takt::Replay read = takt::Replay::read(file);
  EXPECT_EQ(read.inputs.input(1).seats[0].mouse.clicks, 1);
  EXPECT_EQ(read.inputs.input(2), input);
}

TEST_F(Seats, ALoopCanGiveAnyDeviceToAnySeat) {
  const std::size_t pad = *mapper.pad_connected("pad");
  mapper.assign_pad(pad, 2);
  mapper.assign_keyboard(3);
  mapper.pad_button(pad, takt::PadButton::a, true);
  mapper.key(takt::Key::up, true);

  const takt::Input input = step();
  EXPECT_EQ(input.seats[0].held, 0U);
  EXPECT_EQ(input.seats[2].held, takt::Action::confirm.bit());
  EXPECT_EQ(input.seats[3].held, takt::Action::up.bit());
}

TEST_F(Seats, TextHasACaretAndASelection) {
  text = "Zoë";
  edit(5);
  tap(Key::left);
  mapper.text("xyz");
  step();
  EXPECT_EQ(text, "Zoxyë");
  tap(Key::del);
  tap(Key::home);
  mapper.key(Key::left_shift, true);
  for (int count = 0; count < 2; ++count) tap(Key::right);
  EXPECT_EQ(controls.seat(0).text_cursor(), (takt::TextCursor{2, 0}));
  mapper.text("é");
  step();
  EXPECT_EQ(text, "éxy");
  mapper.select_all();
  tap(Key::backspace);
  EXPECT_EQ(text, "");
  tap(Key::enter);
  EXPECT_EQ(controls.seat(0).text_cursor(), std::nullopt);
}

}  // namespace seats_test
