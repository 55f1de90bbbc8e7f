#include "explorer/fixture.hpp"
#include "vault/game.hpp"

namespace explorer_test::wins {

std::vector<std::string> expect_a_win(const takt::Game& game, std::int64_t frames) {
  const auto unshortened = [](const takt::ExploreProgress& progress) { return !progress.shortening; };
  const auto found = takt::explore(game, {.frames = frames, .goal = "won", .progress = unshortened});
  EXPECT_EQ(found.goal ? outcome_of(game, found.goal->replay) : "no goal", "true");
  return found.notes;
}

struct SmallGame : testing::TestWithParam<const char*> {};

TEST_P(SmallGame, IsWonWithoutHints) {
  const std::vector<takt::Game> games = small_games();
  expect_a_win(*std::ranges::find(games, GetParam(), &takt::Game::name), 3'500'000);
}

INSTANTIATE_TEST_SUITE_P(Wins, SmallGame, testing::Values("attic", "hanoi", "partners", "sphinx"),
                         [](const auto& each) { return each.param; });

TEST(Wins, TheVaultIsWonWithoutHints) {
  EXPECT_THAT(expect_a_win(vault::game(), 10'000'000), Contains(HasSubstr("position: hero.x")));
}

TEST(Wins, AnUnknownGoalIsRefusedLongBeforeTheTimeIsUp) {
  const takt::ExploreOptions options{.time = takt::Seconds{1000}, .goal = "wno"};
  EXPECT_ERROR(static_cast<void>(takt::explore(vault::game(), options)), "Its watches are");
}

}  // namespace explorer_test::wins
