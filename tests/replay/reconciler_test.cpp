#include "takt/reconciler.hpp"

#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace reconciler_test {

using testing::ElementsAreArray;

struct Reconciler : testing::Test {
  std::function<void(const std::string&, std::uint64_t)> note(const char* verb) {
    return [this, verb](const std::string& effect, std::uint64_t id) {
      heard.push_back(verb + (" " + effect) + std::to_string(id));
    };
  }

  std::vector<std::string> heard;
  takt::Reconciler<std::string> effects{
      {.start = note("start"), .stop = note("stop"), .confirm = note("confirm")}};
};

TEST_F(Reconciler, AHitSimulatedThreeTimesSoundsOnce) {
  for (int run = 0; run < 3; ++run) effects.record(5, {"hit"});
  EXPECT_THAT(heard, ElementsAreArray({"start hit1"}));
}

TEST_F(Reconciler, ACorrectionStopsTheHitAndStartsTheBlock) {
  effects.record(5, {"step", "hit"});
  effects.record(5, {"block", "step"});
  EXPECT_THAT(heard, ElementsAreArray({"start step1", "start hit2", "stop hit2", "start block3"}));
}

TEST_F(Reconciler, EqualEffectsAreCountedAndThoseOfOtherFramesAreDistinct) {
  effects.record(5, {"hit", "hit"});
  effects.record(6, {"hit"});
  effects.record(5, {"hit"});
  EXPECT_THAT(heard, ElementsAreArray({"start hit1", "start hit2", "start hit3", "stop hit2"}));
}

TEST_F(Reconciler, AnEffectIsConfirmedOnceAndNeverIfRolledBack) {
  effects.record(5, {"trophy"});
  effects.record(6, {"defeat"});
  effects.record(6, {});
  heard.clear();
  effects.confirm(4);
  EXPECT_THAT(heard, testing::IsEmpty());
  effects.confirm(6);
  effects.record(5, {"trophy"});
  effects.confirm(7);
  EXPECT_THAT(heard, ElementsAreArray({"confirm trophy1"}));
}

TEST_F(Reconciler, WithSlackAnEffectThatMovesEitherWayStartsOnce) {
  effects = takt::Reconciler<std::string>{{.start = note("start"), .stop = note("stop")}, 2};
  for (const int hit_in : {5, 7, 6, 4}) {
    for (int frame = 4; frame <= 9; ++frame)
      effects.record(frame, std::vector<std::string>(frame == hit_in ? 1 : 0, "hit"));
  }
  EXPECT_THAT(heard, ElementsAreArray({"start hit1"}));

  for (int frame = 4; frame <= 6; ++frame) effects.record(frame, {});
  effects.record(7, {"hit"});
  EXPECT_THAT(heard, ElementsAreArray({"start hit1", "stop hit1", "start hit2"}));
}

TEST_F(Reconciler, AfterARewindByHandSoundsPlayAgain) {
  effects.record(5, {"hit"});
  effects.confirm(5);
  effects.record(6, {"cheer"});
  heard.clear();
  effects.rewind(4);
  effects.record(5, {"hit"});
  effects.record(6, {"cheer"});
  EXPECT_THAT(heard, ElementsAreArray({"stop cheer2", "start hit3", "start cheer4"}));
}

}  // namespace reconciler_test
