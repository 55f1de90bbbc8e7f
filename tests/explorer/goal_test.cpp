#include <takt/saves.hpp>
#include <takt/script.hpp>

#include "explorer/fixture.hpp"

namespace explorer_test::goal {

TEST(Goal, TheWayIsShortenedInFramesAndPresses) {
  const takt::Game game = game_of<corridor>();
  const auto found = takt::explore(game, {.frames = 100'000, .goal = "out"});
  ASSERT_TRUE(found.goal);
  EXPECT_TRUE(found.goal->verified);
  EXPECT_GT(found.goal->frames_before_shortening, 100);
  EXPECT_EQ(found.goal->replay.inputs, walk_right(game, 100).inputs);
  EXPECT_LT(found.search.frames, 100'000);
}

TEST(Goal, EqualOptionsGiveEqualResultsAndAnotherSeedDoesNot) {
  const auto search = [](std::uint64_t seed) {
    const auto found = takt::explore(game_of<corridor>(), {.frames = 20'000, .seed = seed});
    return std::tuple{found.search.frames, found.search.states, found.faults.at(0).frames_before_shortening,
                      found.faults.at(0).replay, found.notes};
  };
  const auto first = search(1);
  EXPECT_TRUE(first == search(1));
  EXPECT_FALSE(first == search(2));
}

TEST(Goal, TheSearchGoesOnFromAReplayWithItsSeed) {
  const takt::Game game = game_of<corridor>();
  Replay start = walk_right(game, 30, 7);
  for (int idle = 0; idle < 5; ++idle) start.inputs.push({});
  const auto found = takt::explore(game, {.frames = 100'000, .goal = "out", .start = start});
  ASSERT_TRUE(found.goal);
  EXPECT_EQ(found.goal->replay.header.seed, 7U);
  EXPECT_EQ(found.goal->replay.inputs.last_frame(), 105);
  EXPECT_EQ(outcome_of(game, found.goal->replay, "out"), "true");
}

TEST(Goal, TheSearchGoesOnFromASave) {
  const takt::Game game = game_of<corridor>();
  takt::Simulation simulation{game, {.seed = 7}};
  takt::Session session{simulation};
  for (int idle = 0; idle < 40; ++idle) session.step({});
  const auto found =
      takt::explore(game, {.frames = 100'000, .goal = "out", .start = takt::Save::of(session)});
  ASSERT_TRUE(found.goal);
  EXPECT_EQ(found.goal->replay.header.seed, 7U);
  EXPECT_GE(found.goal->replay.inputs.last_frame(), 140);
  EXPECT_EQ(outcome_of(game, found.goal->replay, "out"), "true");
}

TEST(Goal, OneThatHoldsAtTheStartNeedsNoFrame) {
  const takt::Game game = game_of<corridor>();
  const auto found = takt::explore(game, {.frames = 1000, .goal = "out", .start = walk_right(game, 100)});
  ASSERT_TRUE(found.goal);
  EXPECT_EQ(found.goal->replay.inputs.last_frame(), 100);
  EXPECT_THAT(found.notes, testing::IsEmpty());
}

TEST(Goal, AnActionToAvoidIsNeverPressed) {
  const auto found =
      takt::explore(game_of<corridor>(), {.frames = 20'000, .hints = {.avoid = {Action::confirm}}});
  EXPECT_TRUE(found.faults.empty());
}

Task<> noisy(Controls& input) {
  float x = 0;
  std::uint64_t digest = 0;
  int ticks = 0;
  takt::watch("digest", digest);
  takt::watch("ticks", ticks);
  takt::watch("x", x);
  for (;; co_await takt::next_frame()) {
    x = std::clamp(x + (3 * input.movement().x), -500.0F, 500.0F);
    digest = takt::Digest{}.add(++ticks, x).value();
  }
}

TEST(Survey, TellsAPositionFromATimerAndADigest) {
  EXPECT_THAT(takt::explore(game_of<noisy>(), {.frames = 20'000}).notes,
              testing::ElementsAre(testing::StartsWith("Taken for a position: x in steps of"),
                                   "Taken for timers or counters: ticks.", "Ignored: digest."));
}

TEST(Survey, FollowsHintsAndNamesThoseThatFitNoWatch) {
  const takt::ExploreHints hints{.position = {{"x", 5}}, .ignore = {"ticks", "tocks"}};
  EXPECT_THAT(takt::explore(game_of<noisy>(), {.frames = 20'000, .hints = hints}).notes,
              testing::ElementsAre("Taken for a position: x in steps of 5.", "Ignored: digest, ticks.",
                                   "The hints name watches that the game never made: tocks."));
}

TEST(ToScript, SaysSeatsAxesTheMouseAndTextAndRefusesTheRest) {
  Replay replay{{"small"}};
  takt::Input input;
  input.seats[1].held = Action::left.bit();
  input.seats[0].axes[0] = -12345;
  input.seats[0].text = {'"', '\n'};
  input.seats[0].mouse = {.x = 3, .y = 4, .moved_x = -1, .wheel_y = 1};
  for (const takt::Input& each : {input, takt::Input{}, takt::Input{}}) replay.inputs.push(each);
  const takt::Script script{takt::to_script(replay, {}), {}};
  EXPECT_EQ(script.last_frame(), 3);
  EXPECT_EQ(script.at(1), input);

  input.seats[0].absent = 1;
  replay.inputs.push(input);
  EXPECT_ERROR(static_cast<void>(takt::to_script(replay, {})), "Frame 4 has input that a script cannot say");
}

}  // namespace explorer_test::goal
