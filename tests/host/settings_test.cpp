#include <locale>

#include "host/in_folder.hpp"
#include "input/control_names.hpp"
#include "play/local_player.hpp"
#include "takt/host/files.hpp"
#include "takt/host/sdl.hpp"

namespace host_test::settings {

namespace fs = std::filesystem;
using takt::Device;
using takt::Key;
using takt::host::load_settings;
using takt::setting::music_volume;
using testing::ElementsAre;

constexpr Action jump{0, "jump"};
constexpr takt::Setting<int> lives{0, "lives", 3, 1, 9};

// Turns the music down, and asks for a key and a name.
struct Menu final : takt::Scene<> {
  takt::Task<> run() override {
    takt::Seat& player = input().seat(0);
    takt::watch("volume", volume);
    volume = player.setting(music_volume);
    player.set(music_volume, volume / 2);
    co_await player.rebind(jump);
    co_await player.edit_text(name, 9);
    result = std::to_string(player.setting(music_volume)).substr(0, 4) + " " + std::string{name};
  }
  void draw(takt::Canvas& /*canvas*/) const override { prompt = input().seat(0).control_name(jump); }

  static inline std::string result, prompt;
  float volume = 0;
  takt::string name;
};

takt::Game game() {
  takt::Game game{.name = "menu", .size{96, 54}};
  game.scenes.add<Menu>("menu");
  game.bindings.bind(jump, Key::z).bind(jump, takt::PadButton::b);
  game.settings.add(lives);
  return game;
}

std::string jump_on(const takt::Bindings& bindings, Device device) {
  return name_of(*bindings.first(jump, 0, device));
}

TEST(SettingsFile, HoldsWhatHasChangedInAnyLocale) {
  struct German final : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale usual = std::locale::global({std::locale::classic(), new German});
  const ScratchFile file;
  auto stored = load_settings(file.path, game());
  EXPECT_THAT(stored.problems, ElementsAre());
  stored.settings.set(music_volume, 0.5F).set(takt::setting::fullscreen, true).set(lives, 9);
  stored.bindings.rebind({jump, Key::backslash, 0, takt::Modifier::ctrl}, {});
  stored.bindings.rebind({jump, takt::PadButton::x}, {});
  takt::host::save_settings(file.path, game(), stored.settings, stored.bindings);
  const auto again = load_settings(file.path, game());
  std::locale::global(usual);

  EXPECT_EQ(bytes_of_file(file.path),
            "music_volume = 0.5\nfullscreen = true\nlives = 9\n\n[player1]\njump = "
            "[\"ctrl+\\\\\"]\n\n[pad]\njump = [\"pad x\"]\n");
  EXPECT_EQ(again.settings, stored.settings);
  EXPECT_EQ(jump_on(again.bindings, Device::keyboard), "Ctrl+\\");
  EXPECT_EQ(jump_on(again.bindings, Device::pad), "Pad X");
}

TEST(SettingsFile, EveryKeyIsReadBackAsStored) {
  for (int code = 1; code < SDL_NUM_SCANCODES; ++code) {
    const takt::Binding binding{jump, static_cast<Key>(code)};
    EXPECT_EQ(takt::host::binding_named(takt::host::stored_name(binding), jump, 0), binding) << code;
  }
}

TEST(SettingsFile, ASpoiltLineIsNamedAndKeptAndTheOthersCount) {
  const std::string rest =
      "[Player1]\r\ndash = ['x']\r\nconfirm = []\r\nJUMP = [\r\n  'k', # mine\r\n]\r\n[pad\r\njump = 'pad "
      "y'\r\n";
  const ScratchFile file{"\xef\xbb\xbfmusic_volume = 0,5\r\nlives = 10\r\nEffects_Volume=0.25  # low\r\n" +
                         rest};
  auto stored = load_settings(file.path, game());
  EXPECT_THAT(stored.problems,
              ElementsAre(HasSubstr(":1: "), HasSubstr(":2: lives is a whole number from 1 to 9"),
                          HasSubstr(":5: There is no action 'dash'"), HasSubstr(":6: The menus"),
                          HasSubstr(":10: ")));
  EXPECT_EQ(stored.settings, game().settings.set(takt::setting::effects_volume, 0.25F));
  EXPECT_EQ(jump_on(stored.bindings, Device::keyboard), "K");
  EXPECT_EQ(jump_on(stored.bindings, Device::pad), "Pad B");

  stored.settings.set(lives, 4).set(music_volume, 0).set(takt::setting::effects_volume, 1);
  takt::host::save_settings(file.path, game(), stored.settings, stored.bindings);
  EXPECT_EQ(bytes_of_file(file.path),
            "\xef\xbb\xbfmusic_volume = 0,5\r\n# lives = 10\r\nlives = 4\r\neffects_volume = 1  # "
            "low\r\nmusic_volume = 0\r\n" +
                rest);
  EXPECT_EQ(load_settings(file.path, game()).settings, stored.settings);
}

struct SharedSettings : InFolder {};

TEST_F(SharedSettings, AFileThatIsNoTextIsSetAsideAndTheChangeIsStored) {
  const auto save = [](const fs::path& file) {
    takt::host::save_settings(file, game(), game().settings.set(lives, 1), game().bindings);
  };
  int count = 0;
  for (const std::string& bytes : {std::string(9, '\0'), std::string(100'000, '#')}) {
    std::ofstream{"s.toml"} << bytes;
    EXPECT_THAT(load_settings("s.toml", game()).problems, ElementsAre(HasSubstr("is ignored")));
    save("s.toml");
    EXPECT_EQ(bytes_of_file("s.toml"), "lives = 1\n");
    EXPECT_EQ(bytes_of_file("s.toml.damaged-" + std::to_string(++count)), bytes);
  }
  EXPECT_ERROR(save("nowhere/settings.toml"), "cannot be written");
}

const takt::host::Flags no_flags;
const takt::host::Options no_options;

TEST_F(SharedSettings, EachCopyChangesOnlyItsOwnLines) {
  const takt::Game played = game();
  takt::host::Reports reports{played, no_flags, no_options};
  takt::host::LocalPlayer first{played, folder.path, true, reports};
  takt::host::LocalPlayer second{played, folder.path, true, reports};
  auto third = load_settings("settings.toml", played);
  first.mapper.settings().set(lives, 5);
  first.store();
  second.mapper.settings().set(music_volume, 0.5F);
  second.store();
  takt::host::save_settings("settings.toml", played, third.settings.set(takt::setting::fullscreen, true),
                            third.bindings);
  EXPECT_EQ(bytes_of_file("settings.toml"), "lives = 5\nmusic_volume = 0.5\nfullscreen = true\n");
}

TEST_F(SharedSettings, ADamagedLineIsToldOnceAndAnotherVersionsLineStays) {
  const std::string damaged = "lives = = 4\nlater = 1\nmusic_volume = 0.5\n[player1\njump = 'k'\n";
  std::ofstream{"settings.toml"} << damaged;
  const takt::Game played = game();
  for (const bool first : {true, false}) {
    takt::host::Reports reports{played, no_flags, no_options};
    takt::host::LocalPlayer player{played, folder.path, true, reports};
    EXPECT_EQ(reports.banner({}), first ? words_for(takt::SaveCode::settings_damaged) : "");
    player.mapper.settings().set(lives, 2);
  }
  EXPECT_EQ(bytes_of_file("settings.toml"),
            "# lives = = 4\nlater = 1\nmusic_volume = 0.5\nlives = 2\n# [player1\n# jump = 'k'\n");
  EXPECT_EQ(bytes_of_file("settings.toml.damaged-1"), damaged);
}

// Presses J for jump, and types a name with a slip in it.
struct Hand final : takt::host::Overlay {
  bool wants_text() override { return false; }
  void stepped() override {
    const auto tap = [](SDL_Scancode key) {
      for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) InFolder::push_key(key, type);
    };
    if (++steps == 1) {
      EXPECT_FALSE(SDL_IsTextInputActive());
      tap(SDL_SCANCODE_J);
    }
    if (SDL_IsTextInputActive() == SDL_FALSE || std::exchange(typed, true)) return;
    SDL_Event text{};
    text.text = {.type = SDL_TEXTINPUT, .timestamp = 0, .windowID = 0, .text = "Zoëé"};
    SDL_PushEvent(&text);
    InFolder::push_key(SDL_SCANCODE_BACKSPACE, SDL_KEYDOWN);
    tap(SDL_SCANCODE_RETURN);
  }
  int steps = 0;
  bool typed = false;
};

struct KeptSettings : InFolder {
  static std::string play(std::vector<std::string> flags, bool kept = true) {
    Menu::result.clear();
    flags.insert(flags.end(), {"--frames", "200"});
    const Result result =
        run(flags, game(),
            {.make_overlay = [](const auto& /*context*/) { return std::make_shared<Hand>(); },
             .keep_settings = kept});
    EXPECT_EQ(result.status, 0) << result.err;
    return Menu::result;
  }
  fs::path file = data() / "menu/settings.toml";
};

TEST_F(KeptSettings, SurviveARestartAndNoReplayChangesThem) {
  EXPECT_EQ(play({"--record", "first"}), "0.50 Zoë");
  EXPECT_EQ(Menu::prompt, "J");
  EXPECT_EQ(play({"--check"}), "0.25 Zoë");
  const std::string stored = "music_volume = 0.25\n\n[player1]\njump = [\"j\"]\n";
  EXPECT_EQ(bytes_of_file(file), stored);

  EXPECT_EQ(play({"--replay", "first"}), "0.50 Zoë");
  std::ofstream{"script"} << "2 tap pause\n4 type \"Al\\n\"";
  EXPECT_EQ(play({"--headless", "--script", "script"}), "0.50 Al");
  EXPECT_EQ(bytes_of_file(file), stored);
}

TEST_F(KeptSettings, UnderAScriptOnlyWhatTheHandChangesIsStored) {
  std::ofstream{"script"} << "# nothing";
  EXPECT_EQ(play({"--script", "script"}), "0.50 Zoë");
  EXPECT_EQ(bytes_of_file(file), "[player1]\njump = [\"j\"]\n");
}

TEST_F(KeptSettings, AnOverlayGetsTextUnlessItSaysNo) {
  struct Console final : takt::host::Overlay {
    void stepped() override { steps_with_text += SDL_IsTextInputActive() == SDL_TRUE ? 1 : 0; }
    int steps_with_text = 0;
  };
  const auto console = std::make_shared<Console>();
  const takt::host::Options options{
      .make_overlay = [&](const auto& /*context*/) { return std::shared_ptr<takt::host::Overlay>{console}; }};
  EXPECT_EQ(run({"--frames", "3"}, game(), options).status, 0);
  EXPECT_EQ(console->steps_with_text, 3);
}

TEST_F(KeptSettings, AreNotKeptUnlessTheGameAsks) {
  EXPECT_EQ(play({}, false), "0.50 Zoë");
  EXPECT_FALSE(fs::exists(data()));
}

}  // namespace host_test::settings
