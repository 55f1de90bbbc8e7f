#include <array>
#include <random>

#include "games/play.hpp"
#include "pong/game.hpp"
#include "support/scratch_file.hpp"
#include "takt/session.hpp"

namespace pong_test {

std::array<double, 6> match_of(const Play& play) {
  return {play["ball.x"],     play["ball.y"],      play["right.y"],
          play["score.left"], play["score.right"], play["digest"]};
}

TEST(Pong, TheWalkthroughBeatsTheComputer) {
  Play play{pong::game()};
  EXPECT_EQ(play.run_out()["score.left"], 5);
  EXPECT_LT(play["score.right"], 5);
}

TEST(Pong, APauseAtAnyFrameLeavesTheMatchUnchanged) {
  constexpr int end = 420;
  const auto expected = match_of(Play{pong::game(), "1 tap confirm"}.run_to(end));
  ASSERT_GT(expected[3] + expected[4], 0);
  std::mt19937 random{7};
  for (int frame = 2; frame < end; ++frame) {
    const int length = 1 + static_cast<int>(random() % 40);
    Play paused{pong::game(), "1 tap confirm\n" + std::to_string(frame) + " tap pause\n" +
                                  std::to_string(frame + length) + " tap pause"};
    ASSERT_EQ(match_of(paused.run_to(end + length)), expected)
        << "paused in frame " << frame << " for " << length;
  }
}

TEST(Pong, TwoPlayersHaveASeatEach) {
  Play play{pong::game(), "1 tap down\n3 tap confirm"};
  takt::Input input;
  input.seats[1].hold(takt::Action::up);
  play.run_to(5).simulation.step(input);
  EXPECT_EQ(play["left.y"], 270);
  EXPECT_LT(play["right.y"], 270);
}

TEST(Pong, QuittingFromThePauseLeadsToTheMenuAndOut) {
  Play play{pong::game(),
            "1 tap confirm\n90 tap pause\n92 tap down\n94 tap confirm\n100 tap up\n102 tap confirm"};
  EXPECT_EQ(play.run_to(99)["ball.x"], 480);
  EXPECT_FALSE(play.simulation.finished());
  EXPECT_TRUE(play.run_to(103).simulation.finished());
}

TEST(Pong, AnHourOfBusyKeysIsRecordedInUnderAMegabyte) {
  const ScratchFile file;
  Play play{pong::game(), ""};
  takt::Session session{play.simulation, {.rewind = false, .record = file.path}};
  std::mt19937 random{1};
  takt::Input input;
  while (session.frame() < 216'000) {
    if (session.frame() % 6 == 0) input.seats[random() % 2].held = random() % 4;
    input.seats[0].hold(takt::Action::confirm, session.frame() == 0);
    session.step(input);
  }
  session.finish();
  EXPECT_LT(file_size(file.path), 1'000'000U);
}

}  // namespace pong_test
