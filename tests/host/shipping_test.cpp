#include "host/in_folder.hpp"
#include "platform/message_box.hpp"
#include "takt/host/sdl.hpp"

namespace host_test::shipping {

namespace fs = std::filesystem;
using takt::host::Options;
using testing::ElementsAre;

struct Shipping : InFolder {
  static Result ship(const std::vector<std::string>& flags, const takt::Game& game = probe()) {
    return run(flags, game, takt::host::with_tools({.shipping = true}));
  }
};

// Calls `each` in every frame, as the player's hand.
takt::Game probe_with(std::function<void(std::int64_t frame)> each) {
  takt::Game game = probe();
  game.prepare = [each = std::move(each)](takt::World& world) {
    world.spawn([&each]() -> takt::Task<> {
      for (;; co_await takt::next_frame()) each(takt::frame());
    });
  };
  return game;
}

TEST_F(Shipping, AWindowTakesAFreshSeedUnlessItIsGivenOne) {
  const auto seed_of = [](std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--frames", "1", "--record", "r"});
    EXPECT_EQ(ship(flags).status, 0);
    return takt::Replay::load("r").header.seed;
  };
  EXPECT_NE(seed_of({}), seed_of({}));
  EXPECT_EQ(seed_of({"--seed=0"}), 0U);
  EXPECT_EQ(seed_of({"--headless"}), 0U);
}

TEST_F(Shipping, ALaunchersArgumentsAndTheDevelopersFlagsAreIgnored) {
  const Result result = ship({"-psn_0_42", "-height", "600", "--", "-AUTH_PASSWORD=secret", "--headless", "",
                              "++", "--vcd", "wave", "game://join", "--frames", "7", "--watch", "-h"});
  EXPECT_EQ(result.out, run({"--headless", "--frames", "7"}).out);
  EXPECT_THAT(result.err, HasSubstr("--vcd is ignored"));
  EXPECT_THAT(result.err, testing::Not(HasSubstr("secret")));
  EXPECT_FALSE(fs::exists("wave"));
  EXPECT_THAT(ship({"--frames", "many"}), IsRefusedWith("not a whole number"));
  EXPECT_THAT(ship({"--help"}).out, testing::Not(testing::ContainsRegex("Backspace|--check")));
}

TEST_F(Shipping, BackspaceAndTheOverlayWorkOnlyIfKept) {
  struct Finger final : takt::host::Overlay {
    explicit Finger(int& count) : steps(count) {}
    void stepped() override {
      if (++steps == 3) push_key(SDL_SCANCODE_BACKSPACE, SDL_KEYDOWN);
      if (std::exchange(pressed, false)) push_key(SDL_SCANCODE_BACKSPACE, SDL_KEYUP);
    }
    bool handle(const SDL_Event& event) override { return pressed |= event.type == SDL_KEYDOWN, false; }
    int& steps;
    bool pressed = false;
  };
  const auto steps_seen = [](bool rewind, bool overlay) {
    int steps = 0;
    const Options options{
        .make_overlay = [&](const auto& /*context*/) { return std::make_shared<Finger>(steps); },
        .shipping = true,
        .keep_rewind = rewind,
        .keep_overlay = overlay};
    EXPECT_EQ(run({"--frames", "12"}, probe(), options).status, 0);
    return steps;
  };
  EXPECT_EQ(steps_seen(false, false), 0);
  EXPECT_EQ(steps_seen(false, true), 12);
  EXPECT_GT(steps_seen(true, true), 12);
}

TEST_F(Shipping, FilesAreFoundBesideTheProgramAndNotInTheWorkingFolder) {
  ASSERT_EQ(run({"--headless", "--frames", "1", "--screenshot", "Ω é.png"}).status, 0);
  takt::Game game = probe();
  game.icon = game.images[takt::ImageId{0}] = "Ω é.png";
  EXPECT_EQ(run({"--frames", "1"}, game).status, 0);
  EXPECT_THAT(ship({"--frames", "1"}, game),
              IsRefusedWith((takt::host::program_folder() / "Ω é.png").string()));

  // Its name is the working folder's, which no other test has.
  const fs::path assets = folder.path.filename();
  const auto tidy = takt::defer([&] { remove_all(takt::host::program_folder() / assets); });
  copy(folder.path, takt::host::program_folder() / assets);
  game.icon = game.images[takt::ImageId{0}] = assets / "Ω é.png";
  EXPECT_EQ(ship({"--frames", "1"}, game).status, 0);
  EXPECT_EQ(run({"--frames", "1"}, game).status, 0);

  game.icon = "none.png";
  EXPECT_THAT(run({"--headless", "--frames", "1"}, game),
              IsRefusedWith("none.png: cannot be loaded as an icon"));
}

TEST_F(Shipping, AFaultLeavesItsReplayInThePlayersFolder) {
  std::ofstream{"input.txt"} << "3 tap up";
  EXPECT_THAT(ship({"--headless", "--script", "input.txt"}), IsRefusedWith("--replay probe-fault.replay"));
  EXPECT_FALSE(fs::exists(data()));

  const fs::path replay = data() / "probe/probe-fault.replay";
  EXPECT_THAT(ship({"--script", "input.txt"}), IsRefusedWith(replay.string()));
  EXPECT_THAT(ship({"--headless", "--replay", replay}), IsRefusedWith("frame 3: the probe melts"));
}

TEST_F(Shipping, SoDoesAnErrorInDrawing) {
  struct Smudge final : takt::Scene<> {
    void update() override { wet = true; }
    void draw(takt::Canvas& /*canvas*/) const override {
      if (wet) throw std::runtime_error{"wet paint"};
    }
    bool wet = false;
  };
  EXPECT_THAT(ship({}, {.name = "art", .scenes = takt::SceneList{}.add<Smudge>("smudge")}),
              IsRefusedWith("wet paint"));
  EXPECT_TRUE(fs::exists(data() / "art/art-fault.replay"));
}

TEST_F(Shipping, AnyTitleGivesOneFolderOfThePlayers) {
  EXPECT_EQ(takt::host::player_folder({.name = "Café 2: Up/Down?"}), data() / "Café 2- Up-Down-");
  EXPECT_EQ(takt::host::player_folder({.name = ".."}), data() / ".-");
  EXPECT_EQ(takt::host::player_folder({}), data() / "unnamed");
}

TEST_F(Shipping, ALongReportFitsTheBoxAndKeepsItsEnd) {
  std::string report = "a";
  for (int i = 0; i < 5000; ++i) report += "é";
  const std::string text = takt::host::fitted_to_box(report + "\nthe replay");
  EXPECT_EQ(std::ranges::count(text, '\n'), 20);
  EXPECT_THAT(text, testing::EndsWith("é\nthe replay\n"));
  EXPECT_THAT(text, testing::Not(HasSubstr("\xc3\n")));
}

TEST_F(Shipping, AltEnterHeldWithAltLetGoFirstSwitchesOnceAndNeverConfirms) {
  for (const bool focus_blinks : {false, true}) {
    SDL_Window* window = nullptr;
    std::vector<bool> states;
    const takt::Game game = probe_with([&](std::int64_t frame) {
      const bool full = (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
      if (states.empty() || states.back() != full) states.push_back(full);
      if (frame != 1) return;
      push_key(SDL_SCANCODE_RETURN, SDL_KEYDOWN, KMOD_LALT);
      if (focus_blinks) {
        push_key(SDL_SCANCODE_RETURN, SDL_KEYUP);
        SDL_Event lost{};
        lost.type = SDL_WINDOWEVENT;
        lost.window.event = SDL_WINDOWEVENT_FOCUS_LOST;
        SDL_PushEvent(&lost);
      }
      push_key(SDL_SCANCODE_RETURN, SDL_KEYDOWN, KMOD_LALT, !focus_blinks);
      push_key(SDL_SCANCODE_LALT, SDL_KEYUP);
      push_key(SDL_SCANCODE_RETURN, SDL_KEYDOWN, KMOD_NONE, true);
      push_key(SDL_SCANCODE_RETURN, SDL_KEYUP);
    });
    const auto make = [&](const takt::host::OverlayContext& context) {
      return window = context.window, nullptr;
    };
    ASSERT_EQ(run({"--frames", "8", "--record", "r"}, game, {.make_overlay = make}).status, 0);
    EXPECT_THAT(states, ElementsAre(false, true));
    const takt::Replay played = takt::Replay::load("r");
    for (int frame = 1; frame <= 8; ++frame) {
      const takt::SeatInput seat = played.inputs.input(frame).seats[0];
      EXPECT_EQ(seat.held | seat.bounced, 0U);
    }
  }
}

}  // namespace host_test::shipping
