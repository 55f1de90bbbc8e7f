#include "host/in_folder.hpp"

namespace host_test::outputs {

namespace fs = std::filesystem;

struct Outputs : InFolder {
  static constexpr std::array writers{"--record", "--screenshot", "--vcd", "--trace"};

  static Result play(std::vector<std::string> flags, const takt::Game& game = probe()) {
    flags.insert(flags.end(), {"--headless", "--frames", "2"});
    return run(flags, game);
  }
};

TEST_F(Outputs, NoFlagWritesOntoAnInputByAnySpelling) {
  ASSERT_EQ(play({"--record", "a"}).status, 0);
  const std::string kept = bytes_of_file("a");
  fs::create_symlink("a", "soft");
  fs::create_hard_link("a", "hard");
  fs::create_directory("sub");
  for (const char* flag : writers)
    for (const fs::path& name : {fs::path{"sub/../a"}, fs::path{"soft"}, fs::path{"hard"}, folder.path / "a"})
      EXPECT_THAT(play({"--replay", "a", flag, name}), IsRefusedWith("that --replay uses")) << flag << name;
  EXPECT_EQ(bytes_of_file("a"), kept);

  std::ofstream{"typed"} << "# nothing";
  for (const char* reader : {"--script", "--bindings"})
    EXPECT_THAT(play({reader, "typed", "--trace", "./typed"}), IsRefusedWith(reader));
  EXPECT_EQ(bytes_of_file("typed"), "# nothing");
}

TEST_F(Outputs, NorOntoAnAssetALibraryOrAnotherOutput) {
  ASSERT_EQ(play({"--screenshot", "s.png"}).status, 0);
  takt::Game game = probe();
  game.images[takt::ImageId{0}] = "s.png";
  EXPECT_THAT(play({"--screenshot", "s.png"}, game), IsRefusedWith("that the game uses"));

  fs::copy_file(COUNTER_1, "lib.so");
  std::ofstream{"scenes"} << "[[scene]]\nname = 'counter'\nlibrary = 'lib.so'";
  EXPECT_THAT(play({"--scenes", "scenes", "--vcd", "lib.so"}), IsRefusedWith("that the game uses"));

  fs::create_symlink("new", "link");
  EXPECT_THAT(play({"--record", "link", "--vcd", "new"}), IsRefusedWith("that --record uses"));
  EXPECT_TRUE(fs::is_symlink("link") && !fs::exists("new"));
  EXPECT_EQ(play({"--record", "/dev/null", "--trace", "/dev/null"}).status, 0);
}

TEST_F(Outputs, NorOntoThePlayersSettings) {
  const fs::path settings = takt::host::player_folder(probe()) / "settings.toml";
  std::ofstream{settings} << "# mine";
  EXPECT_THAT(run({"--frames", "1", "--record", settings}, probe(), {.shipping = true}),
              IsRefusedWith("that the game uses"));
  EXPECT_EQ(bytes_of_file(settings), "# mine");
}

TEST_F(Outputs, ARunThatNeverStartsChangesNoFile) {
  takt::Game mute = probe();
  mute.clips[takt::ClipId{0}] = "missing.wav";
  for (const std::string flag : writers) {
    std::ofstream{"old"} << "precious";
    const char* other = flag == "--vcd" ? "--trace" : "--vcd";
    for (const char* name : {"old", "new"}) {
      EXPECT_THAT(play({flag, name, other, "nowhere/file"}), IsRefusedWith("nowhere/file"));
      EXPECT_THAT(run({flag, name}, mute), IsRefusedWith("missing.wav"));
    }
    EXPECT_THAT(play({flag, "old", other, "/dev/full"}), IsRefusedWith("No space left"));
    EXPECT_EQ(bytes_of_file("old"), "precious") << flag;
    EXPECT_FALSE(fs::exists("new")) << flag;
  }
}

}  // namespace host_test::outputs
