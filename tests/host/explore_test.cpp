#include <csignal>
#include <takt/detail/base/text.hpp>
#include <takt/replay.hpp>

#include "host/in_folder.hpp"

namespace host_test::exploring {

namespace fs = std::filesystem;

enum class Flaw : std::uint8_t { none, throws, strays, leaks, crashes, exits, hangs };
Flaw flaw = Flaw::none;

/// Right opens a door, and confirm behind the third meets the flaw. The fifth is the way out.
struct Doors final : takt::Scene<> {
  takt::Task<> run() override {
    static int strays = 0;
    int doors = 0;
    takt::watch("doors", doors);
    takt::watch("out", [&] { return doors == 5; });
    for (;; co_await takt::next_frame()) {
      if (input()[Action::right].pressed() && doors < 5) ++doors;
      if (doors != 3 || !input()[Action::confirm].pressed()) continue;
      if (flaw == Flaw::throws) throw takt::Error{"the floor gives way"};
      if (flaw == Flaw::strays) doors = ++strays % 2;
      if (flaw == Flaw::leaks) unmarked_log.push_back(1);
      if (flaw == Flaw::crashes) static_cast<void>(std::raise(SIGSEGV));
      if (flaw == Flaw::exits) std::exit(0);  // NOLINT(concurrency-mt-unsafe)
      while (flaw == Flaw::hangs) SDL_Delay(100);
    }
  }
};

struct Explore : InFolder {
  Explore() { flaw = Flaw::none; }

  static takt::Game game() {
    takt::Game game{.name = "doors", .size{96, 54}};
    game.scenes.add<Doors>("doors");
    return game;
  }

  static Result explore(std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--explore", "200", "--frames", "5000", "--threads", "1"});
    return run(flags, game());
  }

  static Result play(std::vector<std::string> flags) {
    flags.emplace_back("--headless");
    return run(flags, game());
  }

  static std::int64_t frames_of(const char* file) { return takt::Replay::load(file).inputs.last_frame(); }
};

TEST_F(Explore, TheGoalsReplayAndScriptEndInTheChecksumThatItPrints) {
  const Result found = explore({"--goal", "out", "--seed", "5", "--record", "r", "--record-script", "s"});
  ASSERT_EQ(found.status, 0) << found.err;
  EXPECT_THAT(found.out, HasSubstr("The goal 'out' is reached in frame 9 "));
  const Result replayed = play({"--replay", "r"});
  EXPECT_THAT(replayed.out, testing::StartsWith("frame 9 checksum"));
  EXPECT_THAT(found.out, testing::EndsWith(replayed.out));
  EXPECT_EQ(play({"--script", "s", "--seed", "5"}).out, replayed.out);
}

TEST_F(Explore, WritesAPageOfPicturesInWhichTextStaysTextButOnlyIntoAFolderOfItsOwn) {
  takt::Game named = game();
  named.name = "<doors>";
  flaw = Flaw::throws;
  for (int again = 0; again < 2; ++again) {
    const Result found =
        run({"--explore", "200", "--frames", "5000", "--record", "r", "--report", "page", "--pool", "pool"},
            named);
    EXPECT_THAT(found.out, HasSubstr("Scenes opened: host_test::exploring::Doors."));
    EXPECT_THAT(found.err, testing::Not(HasSubstr("cannot be written")));
  }
  EXPECT_THAT(takt::detail::read_file("page/index.html", 1 << 20),
              testing::AllOf(HasSubstr("the floor gives way"), HasSubstr("&#60;doors"),
                             testing::Not(HasSubstr("<doors"))));
  EXPECT_TRUE(fs::exists("page/explored-1.png") && fs::exists("page/explored-2.png"));
  EXPECT_FALSE(fs::is_empty("pool"));
  EXPECT_THAT(explore({"--report", "pool"}), IsRefusedWith("a folder of its own"));
}

TEST_F(Explore, WithNothingToFindItSucceedsUnlessThereWasAGoal) {
  const Result quiet = explore({"--record", "r"});
  EXPECT_EQ(quiet.status, 0);
  EXPECT_THAT(quiet.out, testing::ContainsRegex("states, [5-9]... frames, 0 faults"));
  EXPECT_THAT(quiet.err, HasSubstr("no file is written"));
  EXPECT_FALSE(fs::exists("r"));

  takt::host::Options options;
  options.explore_hints.avoid = {Action::right};
  EXPECT_THAT(run({"--explore", "200", "--frames", "2000", "--goal", "out"}, game(), options),
              IsRefusedWith("The goal 'out' was not reached"));
}

TEST_F(Explore, AFaultLeavesItsReplayEvenWithoutRecord) {
  flaw = Flaw::throws;
  EXPECT_THAT(explore({}), IsRefusedWith("To see it again: --replay doors-fault.replay"));
  EXPECT_EQ(frames_of("doors-fault.replay"), 5);
  EXPECT_THAT(play({"--replay", "doors-fault.replay"}), IsRefusedWith("the floor gives way"));
}

TEST_F(Explore, TheCheckFindsAFrameThatDiffers) {
  flaw = Flaw::strays;
  EXPECT_THAT(explore({"--check", "--record", "r"}), IsRefusedWith("--replay r --check"));
  EXPECT_THAT(play({"--replay", "r", "--check"}), IsRefusedWith("doors"));
}

TEST_F(Explore, ItStartsFromAScriptAReplayOrASave) {
  std::ofstream{"typed"} << "20 tap right\n30 tap right";
  ASSERT_EQ(play({"--script", "typed", "--record", "past", "--save", "saved"}).status, 0);
  for (const auto& [flag, file] :
       {std::pair{"--script", "typed"}, {"--replay", "past"}, {"--load", "saved"}}) {
    const Result found = explore({"--goal", "out", flag, file, "--record", "r"});
    ASSERT_EQ(found.status, 0) << found.err;
    EXPECT_THAT(frames_of("r"), testing::AllOf(testing::Ge(36), testing::Le(37))) << flag;
    EXPECT_THAT(found.out, testing::EndsWith(play({"--replay", "r"}).out)) << flag;
  }
}

TEST_F(Explore, OtherOutputsAreOfTheFinding) {
  EXPECT_THAT(explore({"--goal", "out", "--vcd", "v"}), IsRefusedWith("Give --record too"));
  EXPECT_EQ(explore({"--goal", "out", "--vcd", "v", "--record", "r"}).status, 0);
  EXPECT_THAT(bytes_of_file("v"), HasSubstr("#9\n"));
}

TEST_F(Explore, BadInputIsRefusedWithItsCause) {
  EXPECT_THAT(explore({"--goal", "exit"}), IsRefusedWith("Its watches are doors, out"));
  EXPECT_THAT(explore({"--record", "a", "--record-script", "a"}), IsRefusedWith("that --record uses"));
  EXPECT_THAT(explore({"--replay", "missing"}), IsRefusedWith("missing"));
  EXPECT_THAT(play({"--goal", "out"}), IsRefusedWith("--explore"));
  for (const char* seconds : {"0", "-1", "nan", "inf", "soon", ""})
    EXPECT_EQ(run({"--explore", seconds}, game()).status, 2) << seconds;
  flaw = Flaw::leaks;
  EXPECT_THAT(run({"--explore", "200", "--frames", "200000"}, game()), IsRefusedWith("takt::Outside"));
}

struct ExploreDeathTest : Explore {
  // Standard error stays the death test's.
  static int meet(Flaw fatal) {
    flaw = fatal;
    const std::array argv{"doors", "--explore", "200", "--threads", "2", "--record", "r"};
    return takt::host::run(game(), static_cast<int>(argv.size()), argv.data());
  }

  static void expect_replay_to_the_flaw() {
    flaw = Flaw::throws;
    EXPECT_THAT(play({"--replay", "r"}), IsRefusedWith("in frame " + std::to_string(frames_of("r")) + ":"));
  }
};

TEST_F(ExploreDeathTest, ACrashLeavesTheReplayThatLeadsToIt) {
  EXPECT_EXIT(meet(Flaw::crashes), testing::ExitedWithCode(1),
              "crashed with SIGSEGV.*in task.*explore_test.cpp");
  expect_replay_to_the_flaw();
}

TEST_F(ExploreDeathTest, SoDoesAnExit) {
  EXPECT_EXIT(meet(Flaw::exits), testing::ExitedWithCode(1), "called exit.*in task");
  expect_replay_to_the_flaw();
}

TEST_F(ExploreDeathTest, SoDoesAnEndlessLoop) {
  EXPECT_EXIT(meet(Flaw::hangs), testing::ExitedWithCode(1), "endless loop.*in task");
  expect_replay_to_the_flaw();
}

}  // namespace host_test::exploring
