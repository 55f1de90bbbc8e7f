// A save meets a game, or a Takt, that has changed since.
#include <gtest/gtest.h>

#include <takt/gameplay.hpp>
#include <takt/saves.hpp>
#include <takt/session.hpp>

namespace patched_test {

using takt::Rules;

struct Hero {
  Hero() { takt::watch("floor", floor); }

  int floor = 0;
  int health = 5;
  int bite = 0;
};

/// Frames 10 and 100 are checkpoints, and in frame 20 something bites.
struct Cave : takt::Scene<Hero> {
  void update() override {
    if (++frames == 10 && shared().floor == 0) saves().checkpoint(std::as_bytes(std::span{"1", 1}));
    if (frames == 10 && shared().floor == 1) shared().health -= shared().bite;
    if (frames == 90 && shared().floor == 1) saves().checkpoint(std::as_bytes(std::span{"2", 1}));
  }
  void draw(takt::Canvas& canvas) const override {
    canvas.rect({0, 0, static_cast<float>(shared().health), 1}, {});
  }

  int frames = 0;
};

takt::Game game(int bite, std::uint32_t version) {
  takt::Game game{.name = "cave", .scenes = takt::SceneList{}.add<Cave>("cave"), .version = version};
  game.start = [bite](takt::Simulation& simulation) { simulation.shared<Hero>().bite = bite; };
  game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    simulation.shared<Hero>().floor = std::to_integer<int>(checkpoint.value[0]) - '0';
  };
  return game;
}

takt::Save bitten(Rules rules) {
  takt::Simulation simulation{game(1, 1), {.rules = rules}};
  takt::Session session{simulation};
  while (session.frame() < 30) session.step();
  return takt::Save::decode(takt::Save::of(session).encode());
}

TEST(Patched, WhatNoWatchCoversStillMakesTheLoadFallBack) {
  takt::Simulation harder{game(5, 2)};
  const takt::LoadReport report = takt::SaveLoader{harder, bitten(Rules::version_3)}.finish().report;
  EXPECT_EQ(harder.shared<Hero>().health, 5);
  EXPECT_EQ(report.frames_lost, 20);

  takt::Simulation alike{game(1, 2)};
  EXPECT_FALSE((takt::SaveLoader{alike, bitten(Rules::version_3)}.finish().report.unproven));
  EXPECT_EQ(alike.shared<Hero>().health, 4);
}

TEST(Patched, AGameWithOlderRulesMovesToTheLatestAtItsNextCheckpointAndRecordsThat) {
  takt::Simulation simulation{game(1, 1)};
  takt::Session session{simulation,
                        {.loaded = takt::SaveLoader{simulation, bitten(Rules::version_2)}.finish()}};
  while (session.frame() < 99) session.step();
  EXPECT_EQ(takt::Save::of(session).replay.header.rules, Rules::version_2);
  while (session.frame() < 110) session.step();
  EXPECT_EQ(takt::Save::of(session).replay.header.rules, Rules::version_3);

  takt::Simulation again{game(1, 1)};
  takt::Session replayed{again, {.replay = session.recording()}};
  EXPECT_EQ(again.world().rules(), Rules::version_2);
  while (replayed.replaying()) replayed.step();
  EXPECT_EQ(again.world().rules(), Rules::version_3);
  session.seek(50);
  EXPECT_EQ(simulation.world().rules(), Rules::version_2);
}

}  // namespace patched_test
