#include <gtest/gtest.h>

#include "support/errors.hpp"
#include "takt/input_mapper.hpp"
#include "takt/scene.hpp"
#include "takt/script.hpp"
#include "takt/session.hpp"
#include "takt/simulation.hpp"

namespace options_test {

using takt::Action;
using takt::Device;
using takt::Key;
using takt::Modifier;
using takt::PadButton;
using Outcome = takt::Rebinding::Outcome;

enum class Level : std::uint8_t { easy, normal, hard };

constexpr Action jump{0, "jump"};
constexpr Action talk{1, "talk"};
constexpr takt::Setting<Level> level{0, "level", Level::normal, Level::easy, Level::hard};
constexpr takt::Setting<int> wide{15, "wide", -32767, -32767, 32767};

struct Seen {
  takt::Controls* controls = nullptr;
  takt::string name;
  std::optional<bool> accepted;
  takt::Rebinding rebinding;
  int presses = 0;  // of standard actions
};

// T opens a name box.
struct Screen final : takt::Scene<Seen> {
  void enter() override { shared().controls = &input(); }
  void handle_input() override {
    for (const Action each : {Action::up, Action::down, Action::left, Action::confirm, Action::pause})
      shared().presses += input()[each].pressed() ? 1 : 0;
  }
  takt::Task<> run() override {
    for (;;) {
      co_await input()[talk].pressed();
      shared().accepted = co_await input().seat(0).edit_text(shared().name, 8);
    }
  }
};

takt::Game game() {
  takt::Game game{.name = "options"};
  game.scenes.add<Screen>("screen");
  game.bindings.bind(jump, Key::z).bind(jump, Key::space).bind(jump, PadButton::b).bind(talk, Key::t);
  game.bindings.reserve(Key::f1);
  game.settings.add(level).add(wide);
  return game;
}

struct OptionsScreen : testing::Test {
  void step() {
    last = mapper.take();
    session.step(last);
    mapper.serve(simulation.requests());
  }
  void tap(Key key, std::string_view text = {}) {
    mapper.key(key, true);
    mapper.text(text);
    step();
    mapper.key(key, false);
    step();
  }
  takt::TaskHandle ask_for(Action action, std::size_t index = 0) {
    const auto task = simulation.world().spawn(
        [this, action, index]() -> takt::Task<> { seen.rebinding = co_await seat(index).rebind(action); });
    step();
    return task;
  }
  Outcome rebind(Action action, Key key) {
    ask_for(action);
    tap(key);
    return seen.rebinding.outcome;
  }
  std::uint32_t held_by(Key key) {
    mapper.key(key, true);
    const std::uint32_t held = mapper.take().seats[0].held;
    mapper.key(key, false);
    return held;
  }
  [[nodiscard]] takt::Seat& seat(std::size_t index = 0) const { return seen.controls->seat(index); }

  takt::Simulation simulation{game()};
  takt::Session session{simulation, {.rewind = false}};
  takt::InputMapper mapper{simulation.game().bindings, simulation.game().settings};
  Seen& seen = simulation.shared<Seen>();
  takt::Input last;
};

TEST_F(OptionsScreen, ANameBoxGetsTheTextAndNobodyElseTheKeys) {
  mapper.key(Key::t, true);
  mapper.text("t");
  step();
  EXPECT_TRUE(mapper.typing());
  mapper.key(Key::t, true);  // it repeats
  mapper.text("t");
  mapper.key(Key::t, false);
  for (const auto& [key, text] : {std::pair{Key::w, "w"},
                                  {Key::a, "a"},
                                  {Key::s, "s"},
                                  {Key::p, "p"},
                                  {Key::space, " "},
                                  {Key::x, "x"},
                                  {Key::backspace, ""}})
    tap(key, text);
  mapper.key(Key::enter, true);
  for (int frame = 0; frame < 3; ++frame) step();
  EXPECT_EQ(seen.name, "wasp ");
  EXPECT_EQ(seen.accepted, true);
  EXPECT_EQ(seen.presses, 0);
  EXPECT_FALSE(mapper.typing());

  takt::Simulation again{game()};
  takt::Session replay{again, {.check = true, .replay = session.recording()}};
  while (replay.replaying()) replay.step();
  EXPECT_EQ(std::string_view{again.shared<Seen>().name}, "wasp ");
}

TEST_F(OptionsScreen, LongTextArrivesInWholeCharactersUpToTheLimit) {
  tap(Key::t);
  mapper.text("é日本語😀\xff\x07\xed\xa0\x80Ωabcd");
  tap(Key::backspace);
  tap(Key::backspace);
  tap(Key::backspace);
  tap(Key::escape);
  EXPECT_EQ(seen.name, "é日本語😀");
  EXPECT_EQ(seen.accepted, false);
}

TEST_F(OptionsScreen, AScriptTypesAndAPadConfirms) {
  const takt::Script script{
      "1 tap talk\n3 TYPE \"#1 \\\"日本語\\\"\\b\" # so\n3 type \"\\\\\"\n9 tap confirm",
      simulation.game().bindings};
  while (session.frame() < script.last_frame()) session.step(script.at(session.frame() + 1));
  EXPECT_EQ(seen.name, "#1 \"日本語\\");
  EXPECT_EQ(seen.accepted, true);
  EXPECT_EQ((takt::Script{"5 type \"0123456789\"", {}}.last_frame()), 6);
  for (const char* bad :
       {"1 type a", "1 type \"a", "1 type \"\\q\"", "1 type \"\\", "1 type \"\xff\"", "1 type \"a\" b"})
    EXPECT_ERROR((takt::Script{bad, {}}), "script:1: ");
}

TEST_F(OptionsScreen, ABoxWhoseScopeIsPausedGivesTheKeysBack) {
  auto& scope = simulation.world().make<takt::Scope>(simulation.world().scope());
  scope.spawn([this]() -> takt::Task<> { co_await seat(1).edit_text(seen.name, 8); });
  step();
  tap(Key::a, "a");
  EXPECT_EQ(seen.name, "a");
  const takt::PauseToken pause = scope.pause();
  step();
  EXPECT_EQ(held_by(Key::a), Action::left.bit());
}

TEST_F(OptionsScreen, OnlyAFreshPressIsBoundAndItWorksNoAction) {
  mapper.key(Key::enter, true);
  const takt::TaskHandle task = ask_for(jump);
  mapper.key(Key::enter, true);
  step();
  EXPECT_TRUE(task.running());
  mapper.key(Key::enter, false);
  mapper.key(Key::w, true);
  for (int frame = 0; frame < 3; ++frame) {
    step();
    EXPECT_EQ(last.seats[0].held | last.seats[0].bounced, 0U);
  }
  EXPECT_EQ(seen.rebinding, (takt::Rebinding{Outcome::bound, 0, 26, Action::up.bit(), 1}));
  mapper.key(Key::w, false);
  EXPECT_EQ(held_by(Key::w), jump.bit());
  EXPECT_EQ(held_by(Key::z), 0U);
  EXPECT_EQ(mapper.control_name(jump, 0, Device::pad), "Pad B");

  seat().reset_bindings();
  step();
  EXPECT_EQ(held_by(Key::w), Action::up.bit());
}

TEST_F(OptionsScreen, AConflictSwapsOrIsRefusedAndWhatTheGameSharesStaysShared) {
  EXPECT_EQ(rebind(jump, Key::t), Outcome::bound);
  EXPECT_TRUE(seen.rebinding.conflicts_with(talk));
  EXPECT_EQ(held_by(Key::z), talk.bit());
  EXPECT_EQ(rebind(jump, Key::space), Outcome::bound);
  EXPECT_EQ(held_by(Key::space), jump.bit() | Action::confirm.bit());

  EXPECT_EQ(rebind(Action::pause, Key::o), Outcome::bound);
  EXPECT_EQ(rebind(jump, Key::o), Outcome::refused);
  EXPECT_TRUE(seen.rebinding.conflicts_with(Action::pause));
  EXPECT_EQ(rebind(jump, Key::f1), Outcome::refused);
  EXPECT_EQ(rebind(jump, Key::escape), Outcome::cancelled);
  EXPECT_EQ(rebind(Action::pause, Key::escape), Outcome::bound);
}

TEST(Rebind, NoRunOfChangesLeavesAStandardActionWithoutAKey) {
  const takt::Bindings defaults = game().bindings;
  takt::Bindings bindings = defaults;
  const std::array actions{Action::confirm, Action::pause, Action::up, jump, talk};
  const std::array keys{Key::enter, Key::space, Key::escape, Key::p, Key::z, Key::t, Key::w};
  for (std::uint32_t state = 1, round = 0; round < 500; ++round) {
    state = (state * 1664525) + 1013904223;
    bindings.rebind({actions[(state >> 8U) % 5], keys[(state >> 16U) % 7], (state >> 30U) / 3}, defaults);
    ASSERT_TRUE(bindings.first(Action::confirm, 0, Device::keyboard));
    ASSERT_TRUE(bindings.first(Action::pause, 0, Device::keyboard));
  }
}

TEST_F(OptionsScreen, AModifierIsBoundWithAKeyOrAlone) {
  ask_for(jump);
  mapper.key(Key::right_ctrl, true);
  tap(Key::s);
  EXPECT_EQ(mapper.control_name(jump, 0, {}), "Ctrl+S");
  EXPECT_EQ(held_by(Key::s), jump.bit());
  EXPECT_EQ(held_by(Key::w), Action::up.bit());
  mapper.key(Key::s, true);
  mapper.key(Key::right_ctrl, false);
  EXPECT_EQ(held_by(Key::s), jump.bit());
  EXPECT_EQ(held_by(Key::s), Action::down.bit());

  EXPECT_EQ(rebind(jump, Key::left_shift), Outcome::bound);
  EXPECT_EQ(held_by(Key::left_shift), jump.bit());
  EXPECT_ERROR(takt::Bindings{}.bind(jump, Modifier::alt, PadButton::a), "not with a pad");
}

TEST_F(OptionsScreen, APadOrTheWheelIsBoundAndPromptsFollowTheDevice) {
  mapper.pad_connected("pad");
  ask_for(jump);
  mapper.pad_axis(0, takt::Axis::right_trigger, 1);
  step();
  EXPECT_EQ(last.seats[0].held, 0U);
  EXPECT_EQ(mapper.control_name(jump, 0, {}), "Pad Right Trigger");
  ask_for(jump);
  mapper.mouse_wheel({0, -1});
  step();
  EXPECT_EQ(mapper.control_name(jump, 0, {}), "Mouse Wheel Down");
  mapper.mouse_wheel({0, -0.5F});
  EXPECT_EQ(mapper.take().seats[0].bounced, 0U);
  mapper.mouse_wheel({0, -0.5F});
  EXPECT_EQ(mapper.take().seats[0].bounced, jump.bit());
}

TEST_F(OptionsScreen, AnAnswerThatIsDelayedBindsOnce) {
  ask_for(jump);
  const std::vector<takt::SeatRequest> asking = simulation.requests();
  mapper.key(Key::j, true);
  EXPECT_EQ(mapper.take().seats[0].rebinding.outcome, Outcome::bound);
  mapper.serve(asking);
  EXPECT_EQ(held_by(Key::k), 0U);
  EXPECT_EQ(mapper.control_name(jump, 0, {}), "J");
}

TEST_F(OptionsScreen, ASettingGoesOutAsARequestAndComesBackAsInput) {
  step();
  EXPECT_EQ(last, takt::Input{});
  EXPECT_EQ(seat().setting(level), Level::normal);
  simulation.world().spawn([this]() -> takt::Task<> {
    seat(1).set(level, Level::hard);
    seat(1).set(wide, 99999);
    seat(1).set(takt::setting::music_volume, 1 - 0.1F - 0.1F - 0.1F);
    seat(1).set(takt::setting::fullscreen, true);
    co_return;
  });
  step();
  EXPECT_EQ(simulation.requests().at(0).seat, 1U);
  EXPECT_EQ(seat(1).setting(level), Level::normal);
  step();
  EXPECT_EQ(seat(1).setting(level), Level::hard);
  EXPECT_EQ(seat(1).setting(wide), 32767);
  EXPECT_EQ(seat(1).setting(takt::setting::music_volume), 0.7F);
  EXPECT_TRUE(seat(1).setting(takt::setting::fullscreen));

  takt::Input strange;
  strange.seats[0].settings.fill(77);
  strange.seats[2].absent = 1;
  strange.seats[2].mouse.x = 5;
  session.step(strange);
  EXPECT_EQ(seat(0).setting(level), Level::hard);
  EXPECT_EQ(seat(1).setting(level), Level::normal);
  EXPECT_TRUE(seat(0).present() && !seat(2).present());
  EXPECT_EQ(seat(2).mouse().x, 5);
}

TEST_F(OptionsScreen, MisuseIsNamed) {
  EXPECT_ERROR(takt::Settings{}.set(level, Level::easy), "game.settings.add()");
  EXPECT_ERROR(game().settings.add(takt::Setting<bool>(0, "other", true)), "share a number");
  EXPECT_ERROR(game().settings.add(takt::Setting<bool>(1, "fullscreen", true)), "share a name");
  EXPECT_ERROR(seat().set(takt::setting::music_volume, std::nanf("")), "NaN");
  EXPECT_ERROR(seat().rumble(2, takt::Seconds{1}), "from 0 to 1");
  EXPECT_ERROR(static_cast<takt::Seat&>(*seen.controls).reset_bindings(), "Name one");

  EXPECT_EQ(seat().control_name(Action::confirm), "Enter");
  simulation.world().spawn([this]() -> takt::Task<> {
    static_cast<void>(seat().control_name(jump));
    co_return;
  });
  EXPECT_ERROR(step(), "only in draw()");
}

TEST_F(OptionsScreen, AWornStickGivesWayToAKeyButNotToAnotherPlayers) {
  mapper.pad_connected("worn");
  mapper.pad_connected("worn");
  for (const std::size_t pad : {0U, 1U}) mapper.pad_axis(pad, takt::Axis::left_y, 0.21F);
  mapper.key(Key::right, true);
  step();
  EXPECT_EQ(seat().movement(), (takt::Vec2{1, 0}));
  EXPECT_EQ(seen.controls->movement(), (takt::Vec2{1, 0}));
  mapper.pad_button(1, PadButton::x, true);
  step();
  EXPECT_GT(seat(1).movement().y, 0);
}

TEST(ControlsSize, IsNoMoreThanInTheFirstRelease) {
  constexpr std::size_t button = sizeof(std::optional<std::int64_t>) + (3 * sizeof(takt::Pulse));
  EXPECT_LE(sizeof(takt::Controls), (5 * (20 + (32 * button))) + 12);
}

}  // namespace options_test
