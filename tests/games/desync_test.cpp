#include <gmock/gmock.h>

#include "cartridge/game.hpp"
#include "games/play.hpp"
#include "pong/game.hpp"
#include "swarm/game.hpp"
#include "tower/game.hpp"
#include "vault/game.hpp"

namespace desync_test {

std::vector<takt::Reading> parts_of(const takt::Simulation& simulation) {
  takt::detail::Parts parts = picture_of(simulation, true).calls;
  takt::detail::fingerprint_of(simulation.world(), &parts);
  return named(simulation.world(), parts);
}

// One machine mishears the player for a moment. A fingerprint reads no watch.
void expect_named(const takt::Game& game, std::int64_t frame, takt::Action misheard) {
  SCOPED_TRACE(game.name);
  Play right{game};
  Play wrong{game};
  EXPECT_EQ(right.run_to(frame).simulation.fingerprint(), wrong.run_to(frame).simulation.fingerprint());
  takt::Input input;
  input.seats[0].hold(misheard, true);
  for (int count = 0; count < 3; ++count) wrong.simulation.step(input);
  EXPECT_NE(right.run_to(frame + 15).simulation.fingerprint(),
            wrong.run_to(frame + 15).simulation.fingerprint());
  EXPECT_THAT(takt::detail::name_difference(parts_of(right.simulation), parts_of(wrong.simulation)),
              testing::ContainsRegex("^(drawing call|the task|the signal) .* differs"));
}

TEST(PlantedDesync, IsNamedInEachGame) {
  expect_named(vault::game(), 200, takt::Action::left);
  expect_named(pong::game(), 200, takt::Action::up);
  expect_named(cartridge::game(), 820, takt::Action::right);
  expect_named(swarm::game(), 100, takt::Action::up);
  expect_named(tower::game(TAKT_SOURCE_DIR "/games/tower"), 600, takt::Action::left);
}

// If Takt has changed these, and not the games, raise `fingerprint_version`. Or no stored save would load
// whole.
TEST(StoredFingerprints, AreThoseOfTheirVersionWithEveryCompiler) {
  takt::Digest sum;
  for (const takt::Game& game :
       {vault::game(), pong::game(), cartridge::game(), tower::game(TAKT_SOURCE_DIR "/games/tower")}) {
    for (Play play{game}; play.frame() < 1600;)
      sum.add(play.run_to(play.frame() + 20).simulation.fingerprint());
  }
  EXPECT_EQ(std::pair(takt::detail::fingerprint_version, sum.value()),
            std::pair(1U, std::uint64_t{2549818331181713233U}));
}

}  // namespace desync_test
