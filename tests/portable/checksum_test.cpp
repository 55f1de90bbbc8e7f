#include "games/play.hpp"
#include "vault/game.hpp"

TEST(Portable, TheVaultsWalkthroughGivesItsPinnedChecksumAlsoThroughRestores) {
  Play play{vault::game()};
  takt::World& world = play.simulation.world();
  for (takt::Snapshot before; !play.over(); play.step()) {
    world.snapshot(before);
    play.step();
    world.restore(before);
  }
  EXPECT_EQ(world.checksum(), 0x5f407f2b45b412b2U);
}
