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

TEST(Script, AFileThatCannotBeReadIsNamed) {
  EXPECT_ERROR(static_cast<void>(takt::Script::load("absent.txt", {})),
               "absent.txt: cannot be read: No such file");
  EXPECT_ERROR(static_cast<void>(takt::Script::load(".", {})), ".: cannot be read");
}

}  // namespace script_test
