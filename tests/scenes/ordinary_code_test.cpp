// What an author writes who has read no warning.
#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "support/errors.hpp"
#include "support/recording_canvas.hpp"
#include "takt/gameplay.hpp"
#include "takt/takt.hpp"
#include "takt/toolkit.hpp"

namespace ordinary_code_test {

using namespace std::chrono_literals;
using takt::Action;
using takt::Rules;
using takt::Task;

template <class S>
takt::Game game_of() {
  return {.scenes = takt::SceneList{}.add<S>("first")};
}

takt::Input holding(std::initializer_list<std::size_t> seats, Action action = Action::confirm) {
  takt::Input input;
  for (const std::size_t seat : seats) input.seats[seat].hold(action, true);
  return input;
}

Task<> drop(const takt::Vec2& at, float& sum) {
  sum += at.x;
  co_return;
}

[[gnu::noinline]] void drop_from_a_local(float& sum) {
  const takt::Vec2 at{1, 0};
  takt::current_scope().spawn(drop, at, sum);
}

TEST(OrdinaryCode, SpawningWithALocalThatWouldBeGoneIsAnError) {
  takt::World world;
  float sum = 0;  // this one outlasts the task
  world.spawn([&]() -> Task<> {
    takt::current_scope().spawn(drop, takt::Vec2{2, 0}, sum);
    drop_from_a_local(sum);
    co_return;
  });
  EXPECT_ERROR(world.step(), "Argument 1 of this spawn() is a local variable");
  EXPECT_EQ(sum, 2);
}

template <std::size_t alignment>
Task<> wide(std::uintptr_t& misalignment) {
  struct alignas(alignment) Wide {
    int value = 0;
  } local;
  const volatile auto address = reinterpret_cast<std::uintptr_t>(&local);
  co_await takt::next_frame();
  misalignment += (address % alignment) + static_cast<std::uintptr_t>(local.value);
}

TEST(OrdinaryCode, ACoroutinesLocalsAreAligned) {
  takt::World world;
  std::uintptr_t misalignment = 0;
  for (int count = 0; count < 8; ++count) {
    world.make<std::array<char, 20>>();
    world.spawn(wide<32>, misalignment);
    world.spawn(wide<64>, misalignment);
  }
  world.step();
  world.step();
  EXPECT_EQ(misalignment, 0);
  EXPECT_EQ(world.scope().size(), 0);
}

TEST(OrdinaryCode, ATweenWithASetterFollowsAnItemThatMoves) {
  takt::World world;
  auto& mobs = world.make<std::vector<float>>(std::size_t{1});
  world.spawn([&]() -> Task<> { co_await takt::tween([&](float x) { mobs[0] = x; }, mobs[0], 60, 1s); });
  world.spawn([&]() -> Task<> {
    for (;; co_await takt::next_frame()) mobs.push_back(0);
  });
  while (world.frame() < 31) world.step();
  EXPECT_NEAR(mobs[0], 30, 0.001);
  while (world.frame() < 61) world.step();
  EXPECT_EQ(mobs[0], 60);
}

TEST(OrdinaryCode, TheTwoKindsOfStringCompare) {
  EXPECT_TRUE(takt::string{"a"} == std::string{"a"} && std::string{"a"} != takt::string{"b"});
  EXPECT_TRUE(std::string{"a"} < takt::string{"b"});
  const std::map<std::string, int, std::less<>> numbers{{"one", 1}};
  EXPECT_EQ(numbers.find(takt::string{"one"})->second, 1);
}

TEST(OrdinaryCode, TinyAndHugeVectorsAreNormalizedButNotUnderOlderRules) {
  for (const takt::Vec2 each : {takt::Vec2{1e-22F, 3e-23F}, {2e19F, 0}, {1e-44F, 0}, {3e38F, 3e38F}})
    EXPECT_NEAR(length(normalized(each)), 1, 1e-6);
  EXPECT_EQ(length(takt::Vec2{2e19F, 0}), 2e19F);
  takt::World old{{.rules = Rules::version_2}};
  old.watch("x", [] { return normalized(takt::Vec2{2e19F, 0}).x; });
  EXPECT_EQ(std::get<double>(old.readings()[0].value), 0);
}

struct Hero {
  int gold = 10;
  int seen = 0;
  int presses = 0;
};

struct Shop : takt::Scene<Hero> {
  Shop(Hero& buyer, const Hero& shown, Hero copy) : buyer_(buyer), shown_(shown), copy_(copy) {}
  void update() override {
    buyer_.gold -= 3;
    buyer_.seen = (100 * shown_.gold) + copy_.gold;
    finish();
  }

 private:
  Hero& buyer_;
  const Hero& shown_;
  Hero copy_;
};

struct Mirror : takt::Scene<Hero> {
  explicit Mirror(const Hero& shown) : shown_(shown) {}
  void update() override {
    shared().seen = &shown_ == &shared() ? 1 : 2;
    finish();
  }

 private:
  const Hero& shown_;
};

TEST(OrdinaryCode, AskBindsReferencesAsSpawnDoes) {
  struct Town : takt::Scene<Hero> {
    Task<> run() override { co_await scenes().ask<Shop>(shared(), shared(), shared()); }
  };
  takt::Simulation town{game_of<Town>()};
  town.step();
  town.step();
  EXPECT_EQ(town.shared<Hero>().gold, 7);
  EXPECT_EQ(town.shared<Hero>().seen, 710);

  struct Hall : takt::Scene<Hero> {
    Task<> run() override { co_await scenes().ask<Mirror>(shared()); }
  };
  for (const Rules rules : {Rules::version_2, Rules::version_3}) {
    takt::Simulation hall{game_of<Hall>(), {.rules = rules}};
    hall.step();
    hall.step();
    EXPECT_EQ(hall.shared<Hero>().seen, rules == Rules::version_3 ? 1 : 2);
  }
}

struct Counter : takt::Scene<Hero> {
  void update() override { shared().presses += input()[Action::confirm].pressed() ? 1 : 0; }
  void draw(takt::Canvas& /*canvas*/) const override { static_cast<void>(std::map<int, int>{}.at(1)); }
};

TEST(OrdinaryCode, AnybodysPressCountsWhileAnotherHoldsTheButton) {
  for (const Rules rules : {Rules::version_2, Rules::version_3}) {
    takt::Simulation simulation{game_of<Counter>(), {.rules = rules}};
    for (const takt::Input& input : {holding({0}), holding({0, 1}), holding({0, 1}), holding({0})})
      simulation.step(input);
    EXPECT_EQ(simulation.shared<Hero>().presses, rules == Rules::version_3 ? 2 : 1);
  }
}

TEST(OrdinaryCode, SteppingASimulationsWorldIsAnError) {
  takt::Simulation simulation{game_of<Counter>()};
  EXPECT_ERROR(simulation.world().step(), "Call Simulation::step()");
}

TEST(OrdinaryCode, WhatDrawThrowsNamesItsSceneAndFrame) {
  takt::Simulation simulation{game_of<Counter>()};
  simulation.step();
  RecordingCanvas canvas;
  EXPECT_ERROR(simulation.draw(canvas), "Counter::draw' failed in frame 1: map::at");
}

struct Box : takt::Scene<Hero> {
  Task<> run() override {
    co_await takt::wait_frames(10);
    co_await takt::any(input()[Action::confirm].pressed(), takt::skipping());
    ++shared().seen;
  }
};

struct Film : takt::Scene<Hero> {
  Task<> scenes_of_it() {
    for (int count = 0; count < 3; ++count) {
      co_await takt::wait_frames(20);
      co_await scenes().ask<Box>();
    }
    co_await takt::unskippable(scenes().ask<Box>());
  }
  Task<> run() override { co_await takt::skippable(input()[Action::pause].pressed(), scenes_of_it()); }
};

TEST(OrdinaryCode, ASkipRunsThroughAskedScenesAndCanStartInOne) {
  for (const int start : {5, 40}) {
    takt::Simulation simulation{game_of<Film>()};
    while (simulation.world().frame() < start) simulation.step();
    simulation.step(holding({0}, Action::pause));
    while (takt::skipping(simulation.world())) simulation.step();
    EXPECT_EQ(simulation.shared<Hero>().seen, 3) << start;

    for (int frame = 0; frame < 40; ++frame)
      simulation.step(holding({0}, frame % 2 == 0 ? Action::pause : Action::up));
    EXPECT_EQ(simulation.shared<Hero>().seen, 3) << "the last box cannot be skipped";
  }
}

}  // namespace ordinary_code_test
