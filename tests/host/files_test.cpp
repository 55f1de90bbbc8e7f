#include "takt/host/files.hpp"

#include "host/probe.hpp"
#include "takt/input_mapper.hpp"
#include "takt/simulation.hpp"

namespace host_test {

takt::Bindings bindings_of(std::string_view text) {
  return takt::host::load_bindings(ScratchFile{text}.path, {});
}

takt::SceneList scenes_of(std::string_view text) {
  return takt::host::load_scenes(ScratchFile{text}.path, probe().scenes);
}

TEST(BindingsFile, ReplacesTheControlsOfTheActionsThatItNamesInAnyLetterCase) {
  const takt::Bindings bindings = bindings_of(
      "\xef\xbb\xbf"
      "dead_zone = 0.5\r\nCONFIRM = ['Left Shift', 'pad b']\r\n\r\n[Player2]\r\nconfirm = ' k '\r\n");
  EXPECT_EQ(bindings.dead_zone(), 0.5F);
  takt::InputMapper mapper{bindings};
  for (const takt::Key key : {takt::Key::space, takt::Key::k, takt::Key::up}) mapper.key(key, true);
  const takt::Input input = mapper.take();
  EXPECT_EQ(input.seats[0].held, Action::up.bit());
  EXPECT_EQ(input.seats[1].held, Action::confirm.bit());
  mapper.key(takt::Key::left_shift, true);
  EXPECT_EQ(mapper.take().seats[0].held, Action::up.bit() | Action::confirm.bit());
}

TEST(BindingsFile, TakesEveryControlAsPeopleSpellIt) {
  for (const auto& [typed, meant] :
       std::vector<std::pair<std::string, std::string>>{{"page up", "Page Up"},
                                                        {"PageDown", "Page Down"},
                                                        {"caps_lock", "Caps Lock"},
                                                        {"print-screen", "Print Screen"},
                                                        {"digit_1", "1"},
                                                        {"return", "Enter"},
                                                        {"minus", "-"},
                                                        {"numpad -", "Keypad -"},
                                                        {"up arrow", "Up"},
                                                        {"Left Control", "Left Ctrl"},
                                                        {"Ctrl + keypad +", "Ctrl+Keypad +"},
                                                        {"mouse 4", "Mouse Back"},
                                                        {"mouse forward", "Mouse Forward"},
                                                        {"wheel_up", "Mouse Wheel Up"},
                                                        {"pad D-pad up", "Pad Up"},
                                                        {"pad left_stick", "Pad Left Stick"},
                                                        {"pad left stick up", "Pad Stick Up"}})
    EXPECT_EQ(name_of(bindings_of("up = '" + typed + "'").all().back()), meant);
  EXPECT_ERROR(bindings_of("up = ''"), "no key");
  EXPECT_ERROR(bindings_of("up = 'ctrl+pad a'"), ":1: A modifier");
}

TEST(BindingsFile, AKeyOfThousandsOfPartsIsRefused) {
  std::string key = "a";
  while (key.size() < 64'000) key += ".a";
  EXPECT_ERROR(bindings_of("\n" + key + " = 1"), ":2: A file may have at most 1000 dots");
  EXPECT_EQ(bindings_of("# " + std::string(2000, '.') + "\ndead_zone = 0.5").dead_zone(), 0.5F);
}

TEST(BindingsFile, AFaultGivesLineAndCause) {
  EXPECT_ERROR(bindings_of("\nup = 'spcae'"), ":2: There is no key");
  EXPECT_ERROR(bindings_of("\n\njump = 'a'"), ":3: ");
  EXPECT_ERROR(bindings_of("up = 'pad z'"), "Its buttons are");
  EXPECT_ERROR(bindings_of("up = 'a'\nUP = 'b'"), "given twice");
  EXPECT_ERROR(bindings_of("up = 'Backspace'"), "rewinds");
  EXPECT_ERROR(bindings_of("up = 3"), "in quotes");
  EXPECT_ERROR(bindings_of("[player5]"), "[player1] to [player4]");
  EXPECT_ERROR(bindings_of("\nup = "), ":2: ");
  EXPECT_ERROR(bindings_of(std::string(100'000, '#')), "large");
}

TEST(SceneFile, ItsFirstEntryStartsAndMayComeFromALibrary) {
  takt::Game game = probe();
  game.scenes =
      scenes_of("[[scene]]\nname = 'Counter'\nlibrary = '" COUNTER_1 "'\n[[scene]]\nname = 'probe'");
  takt::Simulation simulation{game};
  simulation.step();
  EXPECT_EQ(simulation.world().readings().at(0).name, "count");
}

TEST(SceneFile, AFaultGivesLineAndCause) {
  const auto from = [](const std::string& library) {
    return scenes_of("[[scene]]\nname = 'counter'\nlibrary = '" + library + "'");
  };
  EXPECT_ERROR(scenes_of(""), ":1: No scene is listed");
  EXPECT_ERROR(scenes_of("[[scene]]\nname = 'cellar'"), ":2: ");
  EXPECT_ERROR(scenes_of("[[scene]]\nnmae = 'probe'"), "out of place");
  EXPECT_ERROR(from("missing.so"), "missing.so");
  EXPECT_ERROR(from(ScratchFile{"no code"}.path), "cannot be loaded");
  EXPECT_ERROR(from(ScratchFile{bytes_of_file(COUNTER_1).substr(0, 9000)}.path), "cut short");
}

TEST(SceneFile, ALibraryOfAnotherGameIsRefused) {
  struct Foreign final : takt::Scene<int> {};
  const ScratchFile file{"[[scene]]\nname = 'rich'\nlibrary = '" COUNTER_1 "'"};
  EXPECT_ERROR(
      static_cast<void>(takt::host::load_scenes(file.path, takt::SceneList{}.add<Foreign>("foreign"))),
      "share");
}

}  // namespace host_test
