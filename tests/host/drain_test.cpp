#include "host/in_folder.hpp"
#include "play/solo_play.hpp"

namespace host_test::drain {

using testing::ElementsAre;

struct Trophy {
  std::int64_t frame;
};

struct Progress {
  takt::Outbox<Trophy> trophies;
};

struct Quest final : takt::Scene<Progress> {
  takt::Task<> run() override {
    for (const int frames : {1, 69}) {
      co_await takt::wait_frames(frames);
      shared().trophies.emit({takt::frame()});
    }
    finish();
  }
};

// Ends its first life with a checkpoint in frame 3, and its second with the game in frame 6.
struct Stair final : takt::Scene<Progress> {
  takt::Task<> run() override {
    co_await takt::wait_frames(2);
    shared().trophies.emit({is_last_ ? 20 : 10});
    if (!is_last_) saves().checkpoint({});
  }
  void leave() override { shared().trophies.emit({is_last_ ? 2 : 1}); }

  explicit Stair(bool is_last = false) : is_last_(is_last) {}

 private:
  bool is_last_;
};

struct Drains : InFolder {
  Drains() {
    options.drains.emplace_back(&Progress::trophies,
                                [&](const Trophy& won) { granted.push_back(won.frame); });
  }

  takt::Game game{.name = "quest", .scenes = takt::SceneList{}.add<Quest>("quest")};
  takt::host::Options options = takt::host::with_tools();
  std::vector<std::int64_t> granted;
};

TEST_F(Drains, EachEffectComesOnceUnderTheCheckAlsoInTheLastFrameAndNeverInAReplay) {
  ASSERT_EQ(run({"--headless", "--frames", "99", "--check", "--record", "r"}, game, options).status, 0);
  EXPECT_THAT(granted, ElementsAre(2, 71));
  ASSERT_EQ(run({"--headless", "--replay", "r"}, game, options).status, 0);
  EXPECT_THAT(granted, ElementsAre(2, 71));
}

TEST_F(Drains, NoneIsLostToACheckpointOrToTheEndOfTheGame) {
  game.scenes = takt::SceneList{}.add<Stair>("stair");
  game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& /*checkpoint*/) {
    simulation.scenes<Progress>().push<Stair>(true);
  };
  ASSERT_EQ(run({"--headless", "--frames", "99", "--check"}, game, options).status, 0);
  EXPECT_THAT(granted, ElementsAre(10, 1, 20, 2));
}

TEST_F(Drains, ASeekRepeatsNoneButAFrameThatIsPlayedAnewCounts) {
  takt::host::Machine machine{game, {}, options};
  takt::host::SoloPlay solo{machine};
  for (int frame = 1; frame <= 5; ++frame) solo.step({});
  for (const int frame : {2, 4, 1}) solo.session().seek(frame);
  EXPECT_THAT(granted, ElementsAre(2));
  solo.step({});
  EXPECT_THAT(granted, ElementsAre(2, 2));
}

TEST_F(Drains, OneForAnotherSharedStateIsRefused) {
  EXPECT_THAT(run({"--headless", "--frames", "1"}, probe(), options), IsRefusedWith("Progress"));
}

}  // namespace host_test::drain
