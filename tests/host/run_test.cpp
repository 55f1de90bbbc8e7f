#include <SDL.h>

#include "host/probe.hpp"
#include "takt/host/sdl.hpp"

namespace host_test {

struct Host : testing::Test {
  Host() {
    create_directory(folder.path);
    current_path(folder.path);
  }
  ~Host() override { current_path(start); }

  static Result play(std::string_view script, std::vector<std::string> flags = {}) {
    std::ofstream{"input.txt"} << script;
    flags.insert(flags.end(), {"--headless", "--script", "input.txt"});
    return run(flags);
  }

  std::filesystem::path start = std::filesystem::current_path();
  ScratchFile folder;
};

TEST_F(Host, AHeadlessRunEndsWithItsFrameAndAChecksumThatFollowsSeedAndInput) {
  const std::string plain = play("5 tap confirm", {"--frames", "010"}).out;
  EXPECT_THAT(plain, testing::MatchesRegex("frame 10 checksum [0-9a-f]{16}\n"));
  EXPECT_EQ(play("5 TAP Confirm", {"--frames", "10", "--check"}).out, plain);
  EXPECT_NE(play("5 tap confirm", {"--frames", "10", "--seed", "1"}).out, plain);
  EXPECT_NE(play("", {"--frames", "10"}).out, plain);
}

TEST_F(Host, BadFlagsAndScriptsAreRefusedWithTheCause) {
  EXPECT_THAT(run({"--fast"}), IsRefusedWith("--fast"));
  EXPECT_THAT(run({"--frames", "-1"}), IsRefusedWith("not a whole number"));
  EXPECT_THAT(run({"--threads", "0"}), IsRefusedWith("from 1 to 256"));
  EXPECT_THAT(run({"--headless"}), IsRefusedWith("needs an end"));
  EXPECT_THAT(play("1 tap up\n2 tap jump"), IsRefusedWith("input.txt:2"));
  EXPECT_THAT(play("", {"--watch"}), IsRefusedWith("needs a scene library"));
  EXPECT_THAT(run({"--help"}).out, HasSubstr("--screenshot"));
}

TEST_F(Host, AnUnwritablePathIsReportedBeforeTheRun) {
  for (const char* flag : {"--record", "--screenshot", "--vcd", "--trace"}) {
    EXPECT_THAT(play("1 tap up", {flag, "nowhere/file"}), IsRefusedWith("nowhere/file")) << flag;
    EXPECT_THAT(play("", {flag, "/dev/full", "--frames", "9"}), IsRefusedWith("No space left")) << flag;
  }
  EXPECT_FALSE(std::filesystem::exists("probe-fault.replay"));
}

TEST_F(Host, AReplayRunsToItsOwnEndWithItsOwnSeed) {
  const Result recorded =
      play("5 tap confirm\n90 tap confirm", {"--seed", "3", "--frames", "200", "--record", "r"});
  EXPECT_EQ(run({"--headless", "--replay", "r"}).out, recorded.out);

  std::filesystem::resize_file("r", std::filesystem::file_size("r") - 40);
  const Result cut = run({"--headless", "--replay", "r"});
  EXPECT_EQ(cut.status, 0);
  EXPECT_THAT(cut.err, HasSubstr("cut off"));

  takt::Game other = probe();
  other.name = "other";
  EXPECT_THAT(run({"--headless", "--replay", "r"}, other), IsRefusedWith("of the game"));
}

TEST_F(Host, AFaultSavesAReplayThatLeadsToItAndOverwritesNone) {
  EXPECT_THAT(play("70 tap up"), IsRefusedWith("--replay probe-fault.replay"));
  EXPECT_THAT(play("9 tap up"), IsRefusedWith("--replay probe-fault-2.replay"));
  EXPECT_THAT(run({"--headless", "--replay", "probe-fault.replay"}),
              IsRefusedWith("frame 70: the probe melts"));
}

TEST_F(Host, AHookThatThrowsAtTheStartOrTheEndFailsTheRunAndSavesAReplay) {
  struct BadEntry : takt::Scene<> {
    void enter() override { throw std::runtime_error{"no way in"}; }
  };
  struct BadExit : takt::Scene<> {
    void leave() override { throw std::runtime_error{"no way out"}; }
  };
  takt::Game first{.name = "first"};
  first.scenes.add<BadEntry>("first");
  EXPECT_THAT(run({"--headless", "--frames", "5"}, first), IsRefusedWith("--replay first-fault.replay"));
  EXPECT_THAT(run({"--headless", "--replay", "first-fault.replay"}, first),
              IsRefusedWith("frame 0: no way in"));

  takt::Game last{.name = "last"};
  last.scenes.add<BadExit>("last");
  EXPECT_THAT(run({"--headless", "--frames", "5"}, last), IsRefusedWith("--replay last-fault.replay"));
  EXPECT_THAT(run({"--headless", "--replay", "last-fault.replay"}, last),
              IsRefusedWith("frame 5: no way out"));
}

TEST_F(Host, TheCheckFindsAStaticAndAnEscape) {
  EXPECT_THAT(play("7 tap left", {"--check"}), IsRefusedWith("Frame 7 differs when run again: presses"));
  EXPECT_THAT(play("7 tap down", {"--check", "--frames", "9"}),
              IsRefusedWith("Probe::run, after tests/host/probe.hpp"));
}

TEST_F(Host, AnEscapeIsNamedOnceWithinASecondAndEndsNoGame) {
  const Result result = play("7 tap down", {"--frames", "200"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(play("", {"--frames", "200"}).err, testing::IsEmpty());
  EXPECT_THAT(result.err, testing::ContainsRegex("Probe::run.*takt::Outside"));
  EXPECT_EQ(result.err.find("cannot rewind"), result.err.rfind("cannot rewind"));
}

TEST_F(Host, ADrawThatThrowsIsAFaultWithItsSceneFrameAndReplay) {
  struct Map final : takt::Scene<> {
    void draw(takt::Canvas& /*canvas*/) const override { throw std::out_of_range{"no such tile"}; }
  };
  const takt::Game game{.name = "map", .scenes = takt::SceneList{}.add<Map>("map")};
  const Result result = run({"--headless", "--frames", "3", "--screenshot", "s.png"}, game);
  EXPECT_THAT(result, IsRefusedWith("Map::draw' failed in frame 3: no such tile"));
  EXPECT_THAT(result.err, HasSubstr("--replay map-fault.replay"));
}

TEST_F(Host, AScreenshotIsAPngThatServesAsAnImage) {
  ASSERT_EQ(play("", {"--frames", "1", "--screenshot", "s.png"}).status, 0);
  EXPECT_TRUE(bytes_of_file("s.png").starts_with("\x89PNG"));
  takt::Game game = probe();
  game.images[takt::ImageId{0}] = "s.png";
  EXPECT_EQ(run({"--headless", "--frames", "1"}, game).status, 0);
}

TEST_F(Host, AMissingOrBrokenAssetIsNamed) {
  std::ofstream{"broken"} << "neither picture nor sound";
  for (const char* name : {"missing", "broken"}) {
    takt::Game with_image = probe();
    takt::Game with_clip = probe();
    with_image.images[takt::ImageId{0}] = with_clip.clips[takt::ClipId{0}] = name;
    EXPECT_THAT(run({"--headless", "--frames", "1"}, with_image), IsRefusedWith(name));
    EXPECT_THAT(run({"--headless", "--frames", "1"}, with_clip), IsRefusedWith(name));
    EXPECT_THAT(run({"--headless", "--frames", "1"}, probe(), {.font = name}), IsRefusedWith(name));
  }
}

TEST_F(Host, AnUnknownClipIsNoticedHeadless) {
  struct Noisy final : takt::Scene<> {
    void update() override {
      if (takt::frame() == 2) audio().play(takt::Clip{takt::ClipId{4}});
    }
  };
  const takt::Game game{.scenes = takt::SceneList{}.add<Noisy>("noisy")};
  EXPECT_THAT(run({"--headless", "--frames", "2"}, game), IsRefusedWith("no clip 4"));
}

struct Window : Host {
  Window() {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", "none-such", 1);
  }

  static void send_key(SDL_Scancode key, bool down) {
    SDL_Event event{};
    event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
    event.key.keysym.scancode = key;
    SDL_PushEvent(&event);
  }
};

TEST_F(Window, WithNoAudioDeviceItRunsSilentAndSaysSoOnce) {
  const Result result = run({"--frames", "5"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, testing::ContainsRegex("runs silent"));
  EXPECT_EQ(result.err.find("runs silent"), result.err.rfind("runs silent"));
}

TEST_F(Window, HoldingBackspaceRunsTimeBackwardsAndLettingGoPlaysOn) {
  struct Finger final : takt::host::Overlay {
    Finger(takt::Session& played, std::vector<std::int64_t>& log) : session(played), frames(log) {}
    void stepped() override {
      frames.push_back(session.frame());
      if (frames.size() == 10) send_key(SDL_SCANCODE_BACKSPACE, true);
      if (frames.size() > 10 && session.frame() == 0) send_key(SDL_SCANCODE_BACKSPACE, false);
    }
    takt::Session& session;
    std::vector<std::int64_t>& frames;
  };
  std::vector<std::int64_t> frames;
  const auto make = [&](const takt::host::OverlayContext& context) {
    return std::make_shared<Finger>(*context.session, frames);
  };
  ASSERT_EQ(run({"--frames", "20"}, probe(), {.make_overlay = make}).status, 0);
  EXPECT_EQ(std::ranges::count(frames, 5), 3);
  EXPECT_EQ(frames.back(), 20);
}

TEST_F(Window, RewindPassesOverAPauseAndLostGraphicsComeBack) {
  struct Pause final : takt::Scene<> {
    [[nodiscard]] bool is_menu() const override { return true; }
    void update() override {
      if (takt::frame() == 25) finish();
    }
  };
  struct Level final : takt::Scene<> {
    void update() override {
      if (takt::frame() == 5) scenes().push<Pause>();
    }
    void draw(takt::Canvas& canvas) const override { canvas.text("level", {}); }
  };
  struct Finger final : takt::host::Overlay {
    Finger(takt::Session& played, std::vector<std::int64_t>& log) : session(played), frames(log) {}
    void stepped() override {
      frames.push_back(session.frame());
      if (SDL_Event lost{.type = SDL_RENDER_DEVICE_RESET}; frames.size() == 2) SDL_PushEvent(&lost);
      if (frames.size() == 28) send_key(SDL_SCANCODE_BACKSPACE, true);
      if (session.frame() == 0) send_key(SDL_SCANCODE_BACKSPACE, false);
    }
    takt::Session& session;
    std::vector<std::int64_t>& frames;
  };
  std::vector<std::int64_t> frames;
  int made = 0;
  const auto make = [&](const takt::host::OverlayContext& context) {
    return ++made, std::make_shared<Finger>(*context.session, frames);
  };
  ASSERT_EQ(run({"--frames", "40"}, {.scenes = takt::SceneList{}.add<Level>("level")}, {.make_overlay = make})
                .status,
            0);
  EXPECT_EQ(std::ranges::count(frames, 15), 2);
  EXPECT_EQ(std::ranges::count(frames, 4), 3);
  EXPECT_EQ(made, 2);
}

TEST_F(Window, BackspaceInASceneWithAnUnmarkedLogNamesItOnceAndTheGamePlaysOn) {
  struct Shop final : takt::Scene<> {
    void update() override {
      unmarked_log = std::vector<int>(9);
      if (takt::frame() == 10) send_key(SDL_SCANCODE_BACKSPACE, true);
    }
  };
  const Result result = run({"--frames", "20"}, {.scenes = takt::SceneList{}.add<Shop>("shop")});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, testing::ContainsRegex("Shop allocated 36 bytes.*takt::Outside"));
  EXPECT_EQ(result.err.find("is refused"), result.err.rfind("is refused"));
}

TEST_F(Window, AGameSetsItsHistorysBudgetAndItsMemoryLimit) {
  EXPECT_THAT(run({"--frames", "1"}, probe(), {.history{.memory_budget = 100}}),
              IsRefusedWith("budget of 100"));
  EXPECT_THAT(run({"--frames", "1"}, probe(), {.memory_limit = 2000}), IsRefusedWith("memory_limit is 2000"));
}

TEST_F(Window, AGameThatRefusesSnapshotsPlaysWithoutRewindAndSaysWhy) {
  for (const std::int64_t from : {0, 1}) {
    takt::Game game = probe();
    game.prepare = [from](takt::World& world) {
      const auto save = [&world, from](auto& /*bytes*/) {
        if (world.frame() >= from) throw takt::Error{"The cache cannot be saved."};
      };
      world.track(save, [](auto /*bytes*/) {});
    };
    const Result result = run({"--frames", "40"}, game);
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("Rewind is off. The cache cannot be saved."));
  }
}

}  // namespace host_test
