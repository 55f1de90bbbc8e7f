#include "games/play.hpp"
#include "support/scratch_file.hpp"
#include "vault/game.hpp"

namespace vault_test {

// The walkthrough up to a line, and then other input.
std::string walkthrough_until(std::string_view line, std::string_view then) {
  const std::string text = bytes_of_file(TAKT_SOURCE_DIR "/games/vault/walkthrough.txt");
  return text.substr(0, text.find(line)).append(then);
}

TEST(Vault, TheWalkthroughWins) {
  Play play{vault::game()};
  EXPECT_EQ(play.run_to(1600)["won"], 0);
  EXPECT_EQ(play.run_out()["won"], 1);
}

TEST(Vault, TheGateShutsAgainWhenItsConditionFails) {
  Play play{vault::game(), walkthrough_until("190 press up", "200 tap confirm")};
  EXPECT_EQ(play.run_to(190)["gatehouse.open"], 1);
  EXPECT_EQ(play.run_to(210)["gatehouse.open"], 0);
}

TEST(Vault, AWrongPlateStartsTheLockOver) {
  Play play{vault::game(), walkthrough_until("352 press left", "352 press up\n400 release up")};
  EXPECT_EQ(play.run_to(352)["lock.stage"], 1);
  EXPECT_EQ(play.run_to(410)["lock.stage"], 0);
}

TEST(Vault, ALoneTwinSpringsBackAfterTenSeconds) {
  Play play{vault::game(), walkthrough_until("632 press up", "")};
  EXPECT_EQ(play.run_to(624 + 599)["twins.west"], 1);
  EXPECT_EQ(play.run_to(624 + 601)["twins.west"], 0);
}

TEST(Vault, TheButtonClicksForOneFrameAfterOneSecond) {
  Play play{vault::game()};
  while (!play.over() && play["furnace.button"] == 0) play.step();
  const std::int64_t trodden = play.frame();
  EXPECT_EQ(play.run_to(trodden + 59)["furnace.clicked"], 0);
  EXPECT_EQ(play.run_to(trodden + 60)["furnace.clicked"], 1);
  EXPECT_EQ(play.run_to(trodden + 61)["furnace.clicked"], 0);
}

TEST(Vault, FireSendsBackAHeroWhomNoCircleCovers) {
  Play play{vault::game(), walkthrough_until("1264 release left", "1320 release left")};
  bool sent_back = false;
  for (double x = play.run_to(1200)["hero.x"]; play.frame() < 1800; x = play["hero.x"]) {
    play.step();
    sent_back |= play["hero.x"] > x + 30;
  }
  EXPECT_TRUE(sent_back);
}

}  // namespace vault_test
