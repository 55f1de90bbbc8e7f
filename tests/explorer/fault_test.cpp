#include "explorer/fixture.hpp"

namespace explorer_test::fault {

TEST(Faults, OneThatComesWithManyNumbersIsReportedOnceByItsShortestWay) {
  const takt::Game game = game_of<corridor>();
  const auto found = takt::explore(game, {.frames = 30'000});
  ASSERT_EQ(found.faults.size(), 1U);
  EXPECT_TRUE(found.faults[0].verified);
  EXPECT_THAT(found.faults[0].message, HasSubstr("a trap at 51"));
  EXPECT_EQ(outcome_of(game, found.faults[0].replay), found.faults[0].message);
  EXPECT_EQ(takt::to_script(found.faults[0].replay, game.bindings),
            "# Play it with --seed 0\n1 press right\n51 press confirm\n");
}

Task<> brittle(Controls& input) {
  int health = 3;
  takt::watch("health", health);
  takt::always("alive", [&] { return health > 0; });
  for (;; co_await takt::next_frame()) {
    if (input[Action::down].pressed()) --health;
    if (input[Action::up].pressed() && health == 1) throw std::out_of_range{"no such potion"};
  }
}

TEST(Faults, ConditionsAndForeignExceptionsAreFoundUpToTheLimit) {
  const auto message = [](const char* words) {
    return testing::Field(&takt::Finding<Replay>::message, HasSubstr(words));
  };
  EXPECT_THAT(takt::explore(game_of<brittle>(), {.frames = 10'000}).faults,
              testing::UnorderedElementsAre(message("'alive' does not hold"), message("no such potion")));
  const auto first = takt::explore(game_of<brittle>(), {.frames = 10'000, .fault_limit = 1});
  EXPECT_EQ(first.faults.size(), 1U);
  EXPECT_LT(first.search.frames, 10'000);
}

Task<> leaky(Controls& input) {
  static int outside = 0;
  int copy = 0;
  takt::watch("copy", copy);
  for (;; co_await takt::next_frame())
    if (input[Action::up].pressed()) copy = ++outside;
}

TEST(Faults, AFrameThatDiffersWhenRunAgainIsFoundAlsoWithoutTheCheck) {
  for (const bool check : {false, true}) {
    const auto found = takt::explore(game_of<leaky>(), {.frames = 100'000, .check = check});
    const auto differs = std::ranges::find_if(
        found.faults, [](const auto& fault) { return fault.message.find("copy") != std::string::npos; });
    ASSERT_NE(differs, found.faults.end());
    EXPECT_LE(differs->replay.inputs.last_frame(), 2);
  }
}

int frames_until_failure = 0;

Task<> fails_once(Controls& /*input*/) {
  while (--frames_until_failure != 0) co_await takt::next_frame();
  throw takt::Error{"once"};
}

TEST(Faults, OneThatAFreshWorldDoesNotRepeatIsNotVerified) {
  frames_until_failure = 500;
  const auto found = takt::explore(game_of<fails_once>(), {.frames = 2000});
  ASSERT_FALSE(found.faults.empty());
  EXPECT_FALSE(found.faults[0].verified);
}

constexpr unsigned line_of_the_stuck_wait = __LINE__ + 4;
Task<> stuck(Controls& input) {
  takt::current_scope().spawn([]() -> Task<> { co_await takt::forever(); });
  co_await input[Action::confirm].pressed();
  co_await takt::until([&] { return input.movement().x > 1; });
}

TEST(Faults, TheWaitThatNoTaskGotPastIsListedButNotOneForEver) {
  const auto found = takt::explore(game_of<stuck>(), {.frames = 5000});
  ASSERT_EQ(found.unpassed.size(), 1U);
  EXPECT_EQ(found.unpassed[0].where.line(), line_of_the_stuck_wait);
  EXPECT_THAT(found.unpassed[0].function, HasSubstr("stuck"));
}

}  // namespace explorer_test::fault
