// What makes the explorer a tester: it needs no watch, meets all that a player meets, and can be repeated.
#include <fstream>
#include <sstream>

#include "explorer/fixture.hpp"
#include "support/scratch_file.hpp"

namespace explorer_test::tester {

using testing::ElementsAre;
using testing::Field;

auto says(const char* words) { return Field(&takt::Finding<Replay>::message, HasSubstr(words)); }

template <class Scene>
takt::Game game_with() {
  return {.name = "tested", .scenes = takt::SceneList{}.add<Scene>("first")};
}

// Only its picture tells how far the walker is. To stand still or turn back is to start again.
struct Ridge : takt::Scene<> {
  void update() override {
    const bool leans_right = x / 40 % 2 == 0;
    const bool fits = input()[Action::right].held() &&
                      (x % 40 < 20 || bool{input()[Action::confirm].held()} == leans_right);
    x = fits ? x + 1 : 0;
    if (x == 480) throw takt::Error{"the summit"};
  }
  void draw(takt::Canvas& canvas) const override { canvas.circle({static_cast<float>(x), 0}, 5, {}); }

  int x = 0;
};

TEST(Unwatched, ThePictureLeadsItOn) {
  const auto unshortened = [](const takt::ExploreProgress& progress) { return !progress.shortening; };
  EXPECT_THAT(
      takt::explore(game_with<Ridge>(), {.frames = 400'000, .fault_limit = 1, .progress = unshortened})
          .faults,
      ElementsAre(says("the summit")));
}

struct Safe : takt::Scene<> {
  void update() override {
    if (!input()[Action::up].pressed() && !input()[Action::down].pressed()) return;
    const bool right = bool{input()[Action::up].pressed()} == ((0x5a6c39 >> stage.get()) % 2 == 1);
    stage.set(right ? stage.get() + 1 : 0);
    if (stage.get() == 23) throw takt::Error{"it is open"};
  }

  takt::Signal<int> stage;
};

TEST(Unwatched, ASignalLeadsItOnAndNoPressOfTheScriptIsSpare) {
  const takt::Game game = game_with<Safe>();
  const auto found = takt::explore(game, {.frames = 300'000, .fault_limit = 1});
  ASSERT_THAT(found.faults, ElementsAre(says("it is open")));
  EXPECT_TRUE(found.faults[0].minimal);
  std::istringstream script{takt::to_script(found.faults[0].replay, game.bindings)};
  int presses = 0;
  for (std::string word; script >> word;) presses += word == "press" ? 1 : 0;
  EXPECT_LE(presses, 26) << "23 are needed, and a wrong key may hide behind a right one";
}

struct Map : takt::Scene<int> {
  void handle_input() override {
    if (input()[Action::down].pressed()) finish();
  }
  void draw(takt::Canvas& /*canvas*/) const override {
    if (shared() == 3) throw takt::Error{"no such icon"};
  }
};

struct Camp : takt::Scene<int> {
  void update() override {
    if (input()[Action::up].pressed()) shared() = (shared() + 1) % 5;
    if (input()[Action::confirm].pressed()) scenes().push<Map>();
  }
  void enter() override { takt::watch("gems", shared()); }
};

TEST(Trials, AFaultInDrawIsShortenedAndTheScenesAreListedWithAWayToEach) {
  const auto found = takt::explore(game_with<Camp>(), {.frames = 20'000});
  ASSERT_THAT(found.faults, ElementsAre(says("no such icon")));
  EXPECT_TRUE(found.faults[0].verified);
  EXPECT_LE(found.faults[0].replay.inputs.last_frame(), 6);
  EXPECT_THAT(found.scenes, ElementsAre(HasSubstr("Camp"), HasSubstr("Map")));
  ASSERT_EQ(found.places.size(), 2U);
  EXPECT_EQ(found.places[1].scenes, found.scenes);
}

TEST(Trials, AProgressThatDoesNotLoadIsFound) {
  takt::Game game = game_with<Camp>();
  game.progress = [](const takt::Simulation& simulation) {
    return std::vector{static_cast<std::byte>(simulation.shared<int>())};
  };
  game.resume = [](takt::Simulation& /*simulation*/, const takt::Checkpoint& checkpoint) {
    if (checkpoint.value.at(0) == std::byte{4}) throw takt::Error{"too many gems"};
  };
  const auto found = takt::explore(game, {.frames = 300'000, .hints = {.avoid = {Action::confirm}}});
  ASSERT_THAT(found.faults, ElementsAre(says("too many gems")));
  EXPECT_TRUE(found.faults[0].verified);
  EXPECT_EQ(found.faults[0].replay.inputs.last_frame(), 7);
}

Task<> unreadable(Controls& input) {
  int x = 0;
  takt::watch("x", [&] { return x < 30 ? x : throw takt::Error{"no such tile"}; }, takt::Watched::by_tools);
  for (;; co_await takt::next_frame()) x += input[Action::right].held() ? 1 : 0;
}

TEST(Trials, WhatStopsTheSearchLeavesItsReplay) {
  const auto found = takt::explore(game_of<unreadable>(), {.frames = 100'000, .fault_limit = 1});
  ASSERT_THAT(found.faults, ElementsAre(says("no such tile")));
  EXPECT_GE(found.faults[0].replay.inputs.last_frame(), 30);
}

TEST(Repeating, ASeedAndANumberOfThreadsGiveTheSameSearch) {
  const auto search = [](std::uint64_t seed) {
    const auto found = takt::explore(game_of<corridor>(), {.frames = 90'000, .seed = seed, .threads = 3});
    return std::tuple{found.search.frames, found.search.states, found.faults.at(0).frames_before_shortening,
                      found.faults.at(0).replay};
  };
  const auto first = search(1);
  EXPECT_TRUE(first == search(1));
  EXPECT_FALSE(first == search(2));
}

TEST(Pool, CarriesAWayToAnotherSeedAndPassesOverADamagedFile) {
  const ScratchFile pool;
  const takt::Game game = game_with<Safe>();
  ASSERT_EQ(takt::explore(game, {.frames = 300'000, .fault_limit = 1, .pool = pool.path}).faults.size(), 1U);
  std::ofstream{pool.path / "torn.replay"} << "TAKT";
  EXPECT_TRUE(takt::explore(game, {.frames = 3000, .seed = 1}).faults.empty());
  takt::Game patched = game;
  patched.version = 2;
  const auto found =
      takt::explore(patched, {.frames = 20'000, .fault_limit = 1, .seed = 1, .pool = pool.path});
  EXPECT_THAT(found.faults, ElementsAre(says("it is open")));
  EXPECT_LT(found.search.frames, 3000);
  EXPECT_THAT(found.notes, Contains(HasSubstr("torn.replay")));
}

}  // namespace explorer_test::tester
