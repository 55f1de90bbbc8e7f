#include "takt/script.hpp"

#include <gtest/gtest.h>

#include <string>

#include "support/errors.hpp"

namespace script_test {

using takt::Action;

std::vector<takt::Input> frames_of(std::string_view text) {
  const takt::Script script{text, {}, "moves.txt"};
  std::vector<takt::Input> frames;
  for (int frame = 1; frame <= 9; ++frame) frames.push_back(script.at(frame));
  return frames;
}

std::string held(std::string_view text, Action action) {
  std::string line;
  for (const takt::Input& input : frames_of(text))
    line += (input.seats[0].held & action.bit()) != 0 ? '#' : '.';
  return line;
}

TEST(Script, APressLastsUntilItsReleaseAndATapOneFrame) {
  EXPECT_EQ(held("2 press up\n5 release up\n7 tap up", Action::up), ".###..#..");
  EXPECT_EQ(takt::Script("7 tap up", {}).last_frame(), 8);
}

TEST(Script, TapsInNeighbouringFramesAreTwoPresses) {
  EXPECT_EQ(frames_of("3 tap up\n2 tap up")[2].seats[0], (takt::SeatInput{.held = 1, .bounced = 1}));
}

TEST(Script, ReadsTheSameHoweverItIsTypedOrSaved) {
  const auto clean = frames_of("2 press up\n5 release up\n");
  for (const char* text :
       {"5 release up\n2 press up", "2 PRESS Up\r\n\r\n5 Release UP\r\n", "2 press up\r5 release up",
        "\xEF\xBB\xBF# moves\n  02\tpress   up# go\n5\xC2\xA0release up \n"})
    EXPECT_EQ(frames_of(text), clean) << text;
}

TEST(Script, AFaultGivesFileLineAndCause) {
  EXPECT_ERROR(frames_of("1 tap up\r\n\r\n3 tap jump"),
               "moves.txt:3: There is no action 'jump'. The actions are up, down");
  EXPECT_ERROR(frames_of("1 hold up"), "moves.txt:1: 'hold' is not one of");
  EXPECT_ERROR(frames_of("1 tap"), "three words");
  EXPECT_ERROR(frames_of("1 tap up now"), "three words");
  EXPECT_ERROR(frames_of(std::string_view("1\0 \0", 4)), "UTF-8");
  for (const std::string frame : {"0", "-1", "1.5", "ten", "99999999999999999999999"})
    EXPECT_ERROR(frames_of(frame + " tap up"), "'" + frame + "' is not a frame");
}

TEST(Script, SetsAxesTheMouseAndOtherSeats) {
  const char* text =
      "2 LEFT_X -0.5\n4 left_x 0\n3 point 40 -7\n3 scroll 1 2\n5 move 3 4\n7 Seat 2 tap up\n9 seat 1 "
      "right_trigger 1";
  const auto frames = frames_of(text);
  EXPECT_EQ(frames[0], takt::Input{});
  EXPECT_EQ(frames[2].seats[0].axes[0], -16384);
  EXPECT_EQ(frames[3].seats[0].axes[0], 0);
  EXPECT_EQ(frames[2].seats[0].mouse, (takt::MouseInput{.x = 40, .y = -7, .wheel_y = 2, .wheel_x = 1}));
  EXPECT_EQ(frames[4].seats[0].mouse, (takt::MouseInput{.x = 40, .y = -7, .moved_x = 3, .moved_y = 4}));
  EXPECT_EQ(frames[6].seats[2].held, Action::up.bit());
  EXPECT_EQ(held(text, Action::up), ".........");
  EXPECT_EQ(frames[8].seats[1].axes[5], 32767);
  EXPECT_EQ(takt::Script(text, {}).last_frame(), 9);

  EXPECT_ERROR(frames_of("1 seat 4 tap up"), "moves.txt:1: The seats are 0 to 3");
  for (const std::string line : {"left_x 1.1", "left_x 0,5", "left_x nan", "left_trigger -1"})
    EXPECT_ERROR(frames_of("1 " + line), "is not a number from");
  for (const std::string line : {"point 1", "point 1 2 3", "move 1.5 2", "scroll 40000 0"})
    EXPECT_ERROR(frames_of("1 " + line), "two whole numbers");
}

TEST(Script, AFileThatCannotBeReadIsNamed) {
  EXPECT_ERROR(static_cast<void>(takt::Script::load("absent.txt", {})),
               "absent.txt: cannot be read: No such file");
  EXPECT_ERROR(static_cast<void>(takt::Script::load(".", {})), ".: cannot be read");
}

}  // namespace script_test
