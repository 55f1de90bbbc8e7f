#include <algorithm>

#include "games/play.hpp"
#include "swarm/field.hpp"
#include "swarm/game.hpp"

namespace swarm_test {

#ifdef NDEBUG  // the pinned checksum shows that a debug build plays the same
TEST(Swarm, TheWalkthroughWinsThroughTwentyThousandBulletsAndTheMinionsDieWithTheBoss) {
  Play play{swarm::game()};
  double bullets = 0;
  double minions = 0;
  while (!play.over()) {
    play.run_to(play.frame() + 20);
    bullets = std::max(bullets, play["bullets"]);
    minions = std::max(minions, play["minions"]);
  }
  EXPECT_GE(bullets, 20'000);
  EXPECT_GE(minions, 3);
  EXPECT_GT(play["rocks"], 280);
  EXPECT_EQ(play["boss.phase"], 3);
  EXPECT_EQ(play["boss.health"], 0);
  EXPECT_GT(play["ship.hull"], 0);
  EXPECT_EQ(play["minions"], 0);
}
#endif

TEST(Swarm, AHitStopsTheFightForEightFrames) {
  Play play{swarm::game(), "240 press up"};
  while (play["ship.hull"] == swarm::full_hull) play.step();
  const double frozen = play.run_to(play.frame() + 1)["digest"];
  EXPECT_EQ(play.run_to(play.frame() + 8)["digest"], frozen);
  EXPECT_NE(play.run_to(play.frame() + 1)["digest"], frozen);
}

takt::Task<> destroy_twice(swarm::Rocks& rocks, int& destroyed) {
  const swarm::Contact contact = co_await rocks.contacts;
  for (int i = 0; i < 2; ++i) destroyed += rocks.destroy(contact.rock) ? 1 : 0;
}

TEST(Swarm, AContactOnlySignalsAndItsTaskMayDestroyTheBodyTwice) {
  int destroyed = 0;
  takt::World world;
  auto& rocks = world.make<swarm::Rocks>();
  world.spawn(destroy_twice, rocks, destroyed);
  world.spawn({.phase = takt::Phase::physics}, [&]() -> takt::Task<> {
    rocks.add({100, 100}, {120, 0}, 5, false);
    for (;; co_await takt::next_frame()) rocks.step(1.0F / 60, {150, 100}, {900, 900});
  });
  for (int i = 0; i < 60; ++i) world.step();
  EXPECT_EQ(destroyed, 1);
  EXPECT_TRUE(rocks.pool.empty());
}

}  // namespace swarm_test
