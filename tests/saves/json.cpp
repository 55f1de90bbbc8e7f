#include <gmock/gmock.h>

#include <cmath>
#include <takt/json.hpp>

#include "saves/quest.hpp"
#include "support/errors.hpp"

namespace json_test {

using takt::Task;
using Played = quest::Run;

struct First {
  int floor = 0;
  double seconds = 0;
  takt::string name;
  takt::vector<int> items;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(First, floor, seconds, name, items)

struct Second {
  double seconds = 0;
  int floor = 0;
  int lives = 3;
  takt::string name;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Second, seconds, floor, lives, name)

template <class Value>
struct Kept {
  Kept() { takt::watch("floor", value.floor); }
  Value value;
};

template <class Value, int delay>
struct Room : takt::Scene<Kept<Value>> {
  Task<> run() override {
    co_await takt::wait_frames(delay);
    if (this->shared().value.floor == 0)
      this->saves().checkpoint(takt::to_checkpoint(First{4, 0.1 + 0.2, "Zoë", {1, 2}}));
    this->shared().value.floor += 10;
    co_await takt::forever();
  }
};

template <class Value, int delay>
takt::Game rooms(std::uint32_t version) {
  takt::Game made{.name = "rooms", .version = version};
  made.scenes.add<Room<Value, delay>>("room");
  made.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    simulation.shared<Kept<Value>>().value = takt::from_checkpoint<Value>(checkpoint);
  };
  return made;
}

TEST(Json, ALaterVersionAddsAndReordersFieldsAndChangesACoroutine) {
  Played run{rooms<First, 2>(1)};
  run.play(10);
  EXPECT_EQ(run.simulation.shared<Kept<First>>().value.items, (takt::vector<int>{1, 2}));
  Played loaded{rooms<Second, 50>(2), run.save()};
  const Second& value = loaded.simulation.shared<Kept<Second>>().value;
  EXPECT_EQ(value.floor, 4);
  EXPECT_EQ(value.seconds, 0.1 + 0.2);
  EXPECT_EQ(value.lives, 3);
  EXPECT_EQ(value.name, "Zoë");
}

struct Hero {
  takt::vector<takt::string> spells;
  takt::unordered_map<takt::string, int> bag;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Hero, spells, bag)

struct Band {
  takt::vector<Hero> heroes;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Band, heroes)

struct Camp : takt::Scene<Band> {
  void update() override {
    if (!shared().heroes.empty()) return;
    saves().checkpoint(takt::to_checkpoint(Band{{Hero{{"light"}, {{"torch", 2}, {"apple", 1}}}}}));
  }
};

TEST(Json, NestedContainersComeBackInOrderAndRewind) {
  takt::Game game{.name = "camp"};
  game.scenes.add<Camp>("camp");
  game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    simulation.shared<Band>() = takt::from_checkpoint<Band>(checkpoint);
  };
  takt::Simulation simulation{game};
  simulation.step();
  const takt::Snapshot packed = simulation.world().snapshot();
  simulation.shared<Band>().heroes.clear();
  simulation.world().restore(packed);

  const Hero& hero = simulation.shared<Band>().heroes.at(0);
  EXPECT_EQ(hero.spells.at(0), "light");
  EXPECT_THAT(hero.bag, testing::ElementsAre(testing::Pair("torch", 2), testing::Pair("apple", 1)));
}

TEST(Json, WhatItCannotHoldIsRefused) {
  const auto read = [](std::string_view text) {
    const auto bytes = std::as_bytes(std::span{text});
    return takt::json_of({.value = {bytes.begin(), bytes.end()}});
  };
  EXPECT_ERROR(static_cast<void>(takt::to_checkpoint(First{0, std::nan(""), {}, {}})), "value.seconds");
  EXPECT_ERROR(static_cast<void>(takt::to_checkpoint(First{0, 0, "\xff", {}})), "UTF-8");
  EXPECT_ERROR(read("{"), "not JSON");
  EXPECT_ERROR(read(std::string(100'000, '[')), "64 deep");
  EXPECT_EQ(read(R"(["\")" + std::string(100, '[') + R"("])").size(), 1U);
}

}  // namespace json_test
