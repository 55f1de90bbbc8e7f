#include <gmock/gmock.h>

#include <takt/gameplay.hpp>
#include <takt/host/files.hpp>

#include "support/scratch_file.hpp"

namespace released_typed {

using takt::Action, takt::Key, takt::Modifier, takt::MouseButton, takt::PadButton;
using testing::Contains, testing::IsSupersetOf, testing::Not;

const std::filesystem::path released = TAKT_SOURCE_DIR "/tests/released";

enum class Level : std::uint8_t { easy, normal, hard };

constexpr Action jump{0, "jump"};
constexpr Action store{1, "store"};
constexpr takt::Setting<bool> shaking{0, "screen_shake", true};
constexpr takt::Setting<int> lives{1, "lives", 3, 1, 9};
constexpr takt::Setting<float> gamma{2, "gamma", 1, 0.5F, 2};
constexpr takt::Setting<Level> level{15, "level", Level::normal, Level::easy, Level::hard};

takt::Game form() {
  takt::Game game{.name = "form"};
  game.bindings.bind(jump, Key::z)
      .bind(jump, PadButton::a)
      .bind(store, Modifier::ctrl, Key::s)
      .reserve(Key::f2);
  game.settings.add(shaking).add(lives).add(gamma).add(level);
  return game;
}

using Controls = std::vector<takt::DeviceButton>;

Controls controls_of(const takt::Bindings& bindings, Action action, std::size_t seat = 0,
                     Modifier with = {}) {
  Controls controls;
  for (const takt::Binding& each : bindings.all())
    if (each.action == action && each.seat == seat && each.modifier == with) controls.push_back(each.control);
  return controls;
}

TEST(ReleasedTyped, BindingsAreReadAsTheyWere) {
  const takt::Bindings typed = takt::host::load_bindings(released / "b301a5e/typed/bindings.toml", {});
  EXPECT_EQ(typed.dead_zone(), 0.25F);
  EXPECT_EQ(controls_of(typed, Action::confirm), (Controls{Key::space, PadButton::a, MouseButton::left}));
  EXPECT_THAT(controls_of(typed, Action::up), IsSupersetOf(Controls{Key::i, PadButton::stick_up}));
  EXPECT_THAT(controls_of(typed, Action::up), Not(Contains(takt::DeviceButton{Key::up})));
  EXPECT_THAT(controls_of(typed, Action::down),
              IsSupersetOf(Controls{Key::left_shift, PadButton::right_trigger}));
  EXPECT_THAT(controls_of(typed, Action::pause), IsSupersetOf(Controls{Key::escape, Key::digit_1}));
  EXPECT_THAT(controls_of(typed, Action::left), Contains(takt::DeviceButton{Key::a}));
  EXPECT_EQ(controls_of(typed, Action::up, 1), Controls{Key::up});
  EXPECT_EQ(controls_of(typed, Action::confirm, 1), Controls{Key::right_ctrl});
}

TEST(ReleasedTyped, SettingsAreReadAsTheyWereAlsoAfterAChange) {
  const ScratchFile folder;
  create_directory(folder.path);
  const std::filesystem::path file = folder.path / "settings.toml";
  copy_file(released / "second/typed/settings.toml", file);
  for (const int lives_left : {5, 7}) {
    auto [values, bindings, problems] = takt::host::load_settings(file, form());
    EXPECT_EQ(problems.size(), 2);
    EXPECT_TRUE(values.get(takt::setting::music_volume) == 0.5F &&
                values.get(takt::setting::effects_volume) == 0);
    EXPECT_TRUE(values.get(takt::setting::fullscreen) && !values.get(shaking) &&
                values.get(level) == Level::hard);
    EXPECT_TRUE(values.get(gamma) == 1 && values.get(lives) == lives_left);
    EXPECT_EQ(controls_of(bindings, store, 0, Modifier::shift), Controls{Key::tab});
    using enum PadButton;
    EXPECT_THAT(controls_of(bindings, jump),
                testing::UnorderedElementsAreArray(Controls{
                    Key::caps_lock, Key::insert, Key::home, Key::page_up, Key::del, Key::end, Key::page_down,
                    Key::keypad_enter, right_stick_up, right_stick_down, right_stick_left, right_stick_right,
                    share, paddle_1, paddle_2, paddle_3, paddle_4, touchpad}));
    EXPECT_THAT(
        controls_of(bindings, jump, 1),
        IsSupersetOf(Controls{MouseButton::back, MouseButton::forward, MouseButton::wheel_up,
                              MouseButton::wheel_down, MouseButton::wheel_left, MouseButton::wheel_right}));
    takt::host::save_settings(file, form(), values.set(lives, 7), bindings);
  }
}

TEST(ReleasedTyped, ScriptsAreReadAsTheyWere) {
  const takt::Script first = takt::Script::load(released / "b301a5e/typed/script.txt", {});
  EXPECT_EQ(first.at(9).seats[0].held, 0);
  EXPECT_EQ(first.at(10).seats[0].held, Action::up.bit());
  EXPECT_EQ(first.at(54).seats[0].held, Action::confirm.bit());
  EXPECT_EQ(first.last_frame(), 260);

  const takt::Script second = takt::Script::load(released / "second/typed/script.txt", form().bindings);
  std::string typed;
  for (int frame = 1; frame <= 40; ++frame) {
    const auto text = second.at(frame).seats[0].text;
    typed.append(text.begin(), std::ranges::find(text, '\0'));
  }
  EXPECT_EQ(typed, "\"Zoëy\b\" #\\1\n\x1b");
  const takt::Input input = second.at(50);
  EXPECT_THAT(input.seats[0].axes, testing::ElementsAre(32767, -32767, 16384, -8192, 32767, 0));
  EXPECT_EQ(input.seats[0].mouse,
            (takt::MouseInput{.x = 120, .y = 80, .moved_x = -3, .moved_y = 4, .wheel_y = 1}));
  EXPECT_EQ(second.at(51).seats[0].mouse, input.seats[0].mouse.repeated());
  EXPECT_EQ(input.seats[1].text[0], 'b');
  EXPECT_EQ(input.seats[3].held, jump.bit());
}

}  // namespace released_typed
