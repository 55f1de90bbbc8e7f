#include <gmock/gmock.h>

#include "cartridge/game.hpp"
#include "games/play.hpp"
#include "support/recording_canvas.hpp"
#include "takt/skip.hpp"

namespace cartridge_test {

std::string words_of(const Play& play) {
  RecordingCanvas canvas;
  play.simulation.draw(canvas);
  std::string words;
  for (const auto& text : canvas.texts) words += text.line + '\n';
  return words;
}

TEST(Cartridge, ASkipFromAnyFrameStopsAtTheChoice) {
  for (int frame = 1; frame < 260; frame += 7) {
    Play play{cartridge::game(), std::to_string(frame) + " tap pause"};
    ASSERT_TRUE(takt::skipping(play.run_to(frame).simulation.world()));
    while (takt::skipping(play.simulation.world())) play.step();
    EXPECT_THAT(words_of(play.run_to(play.frame() + 200)), testing::HasSubstr("> Quick ones"));
    EXPECT_EQ(play["robot.x"], 60);
    EXPECT_EQ(play["armed"], 0);
  }
}

TEST(Cartridge, TheMarkerBlinksAndDiesWithItsBox) {
  Play play{cartridge::game(), "200 tap confirm\n260 tap confirm"};
  const auto marker_blinks = [&] {
    return takt::WorldView{play.simulation.world()}.text().find("toggle") != std::string::npos;
  };
  play.run_to(259);
  EXPECT_TRUE(marker_blinks());
  play.run_to(260);
  EXPECT_FALSE(marker_blinks());
}

TEST(Cartridge, HeldKeysSoundTogetherAndAreNotRestarted) {
  Play play{cartridge::game()};
  const auto chord = play.run_to(655).simulation.audio().held();
  EXPECT_EQ(chord.size(), 2U);
  EXPECT_EQ(play.run_to(759).simulation.audio().held(), chord);
  EXPECT_EQ(play["chord"], 1);
  EXPECT_TRUE(play.run_to(761).simulation.audio().held().empty());
}

TEST(Cartridge, TheGunHasOneSeedInFlightWhileTheRobotWalksOn) {
  Play play{cartridge::game()};
  const double start = play.run_to(619)["robot.x"];
  takt::Input input;
  input.seats[0].hold(takt::Action::right);
  input.seats[0].bounced = takt::Action::confirm.bit();
  std::size_t shots = 0;
  for (int i = 0; i < 8; ++i) {
    play.simulation.step(input);
    shots += play.simulation.audio().started().size();
  }
  EXPECT_EQ(shots, 1U);
  EXPECT_EQ(play["robot.x"], start + 8);
}

}  // namespace cartridge_test
