#include <algorithm>
#include <optional>
#include <random>
#include <takt/debug.hpp>
#include <takt/detail/world/validate.hpp>
#include <takt/gameplay.hpp>

#include "core/fixture.hpp"

// What a game that grows needs: memory that is given back, few wakes, and luck that stays put.

namespace core::growth_test {

constexpr std::size_t megabyte = 1'000'000;

using Growth = Fixture;
using Bytes = takt::vector<char>;

/// Takes the memory and leaves it untouched, which keeps these cases quick.
void load(std::optional<Bytes>& level, std::size_t size) { level.emplace().reserve(size); }

TEST_F(Growth, AfterManyLevelsASnapshotIsAtMostTwiceTheLargestAndSmallOnceItIsDropped) {
  auto& level = world.make<std::optional<Bytes>>();
  auto& next = world.make<std::optional<Bytes>>();
  std::mt19937 dice{1};
  for (int i = 0; i < 200; ++i) {
    load(next, (megabyte / 10) + (dice() % (79 * megabyte / 10)));
    level = std::exchange(next, std::nullopt);  // the old one goes only when the new one is there
    world.make<int>(i);
    ASSERT_LT(takt::WorldView{world}.memory().used, level->capacity() + (megabyte / 10));
  }
  EXPECT_LT(world.snapshot().size(), 16 * megabyte);
  EXPECT_LT(takt::WorldView{world}.memory().committed, 64 * megabyte);
  level.reset();
  EXPECT_LT(world.snapshot().size(), megabyte / 10);
  takt::detail::validate(world);
}

TEST_F(Growth, ALargeFreeRangeIsLeftOutWhereverItLiesAndComesBackWithARestore) {
  auto& level = world.make<std::optional<Bytes>>(std::in_place, 30 * megabyte, 'x');
  const int& later = world.make<int>(7);
  const auto full = world.snapshot();
  level.reset();
  const auto small = world.snapshot();
  EXPECT_LT(small.size(), megabyte / 10);
  level.emplace(megabyte, 'y');
  world.restore(full);
  EXPECT_TRUE(level->front() == 'x' && level->back() == 'x');
  world.restore(small);
  EXPECT_TRUE(!level && later == 7);
  takt::detail::validate(world);
}

TEST_F(Growth, BlocksOfAllSizesKeepTheirBytesThroughRestoresAndAtTheLimit) {
  takt::World tight{{.memory_limit = 300'000}};
  auto& blocks = tight.make<std::array<std::optional<Bytes>, 100>>();
  takt::Snapshot saved = tight.snapshot();
  std::mt19937 dice{2};
  int refusals = 0;
  for (int round = 0; round < 4000; ++round) {
    const std::size_t index = dice() % blocks.size();
    const std::size_t scale = dice() % 16;
    try {
      blocks[index].emplace(1 + (dice() % (std::size_t{2} << scale)), static_cast<char>(index));
    } catch (const std::bad_alloc&) {
      ++refusals;
    }
    if (round % 50 != 0) continue;
    dice() % 3 == 0 ? tight.restore(saved) : tight.snapshot(saved);
    takt::detail::validate(tight);
    for (std::size_t i = 0; i < blocks.size(); ++i)
      ASSERT_TRUE(!blocks[i] ||
                  (blocks[i]->front() == static_cast<char>(i) && blocks[i]->back() == static_cast<char>(i)));
  }
  EXPECT_GT(refusals, 50);
}

struct Turns : takt::Observer {
  using Observer::Observer;
  void begin_turn(takt::TaskView /*task*/) override { ++count; }
  int count = 0;
};

TEST_F(Growth, OneItemWakesOneOfManyReaders) {
  auto& queue = world.make<takt::Queue<int>>();
  for (int i = 0; i < 100; ++i)
    world.spawn({.phase = i < 50 ? Phase::late : Phase::logic}, [&, i]() -> Task<> {
      co_await queue.pop();
      note(i);
    });
  run(1);
  Turns turns{world};
  for (int i = 0; i < 2; ++i) queue.push(i);
  run(3);
  EXPECT_LOG("50@2 51@2");
  EXPECT_EQ(turns.count, 2);
}

TEST_F(Growth, AReaderWhoseRaceIsLostPassesTheItemOnEvenIfItsWaitLivesOn) {
  auto& queue = world.make<takt::Queue<int>>();
  auto& stop = world.make<takt::Pulse>();
  world.spawn([&]() -> Task<> {
    auto race = takt::any(stop, queue.pop());
    co_await std::move(race);
    auto fork = takt::any(after(0, "fork"), queue.pop());
    co_await std::move(fork);
    co_await takt::forever();
  });
  world.spawn([&]() -> Task<> { note(co_await queue.pop()); });
  run(1);
  stop.emit();
  queue.push(5);
  run(1);
  EXPECT_LOG("fork@2 5@2");
}

TEST_F(Growth, OnlyTheFirstInLineForAnExclusiveHasTurns) {
  auto& legs = world.make<takt::Exclusive>();
  for (int i = 0; i < 100; ++i) world.spawn([&]() -> Task<> { co_await legs.claim(0, takt::forever()); });
  run(2);
  Turns turns{world};
  run(10);
  EXPECT_EQ(turns.count, 20);
}

TEST_F(Growth, AWatchCanBeEndedAndThatRewinds) {
  auto& watch = world.make<takt::Watch>("seven", [] { return 7; });
  const auto saved = world.snapshot();
  watch.end();
  EXPECT_TRUE(world.readings().empty());
  world.restore(saved);
  EXPECT_EQ(world.readings().size(), 1U);

  world.spawn([&]() -> Task<> {
    {
      const takt::Watch local{"local", live};
      note(std::ssize(world.readings()));
    }
    co_return note(std::ssize(world.readings()));
  });
  run(1);
  EXPECT_LOG("2@1 1@1");
}

TEST_F(Growth, AVec2IsWatchedAsItsTwoAxes) {
  auto& smooth = world.make<takt::Smooth<takt::Vec2>>(takt::Vec2{3, 4});
  world.watch("plain", world.make<takt::Vec2>(1.F, 2.F));
  world.watch("smooth", smooth);
  world.watch("twice", [&] { return smooth.get() * 2; });
  smooth.teleport({5, 6});
  for (const takt::Reading& reading : world.readings())
    note(reading.name + "=" + std::to_string(static_cast<int>(std::get<double>(reading.value))));
  EXPECT_LOG("plain.x=1@0 plain.y=2@0 smooth.x=5@0 smooth.y=6@0 twice.x=10@0 twice.y=12@0");
}

struct Spark {
  double angle = takt::random();
};

/// What a task rolls after `before` has run in it.
template <class Before>
double loot_after(Before before, std::uint64_t seed = 0) {
  takt::World world{{.seed = seed}};
  double loot = 0;
  world.spawn([&]() -> Task<> {
    before();
    loot = takt::random();
    co_return;
  });
  world.step();
  return loot;
}

TEST(RandomStreams, OneOfItsOwnTakesNothingFromTheParent) {
  constexpr takt::RandomStream stream{1};
  const double plain = loot_after([] {});
  EXPECT_NE(loot_after([] { takt::Actors<Spark>{}.add(); }), plain);
  EXPECT_EQ(loot_after([&] { takt::Actors<Spark>{stream}.add(); }), plain);
  EXPECT_EQ(loot_after([&] { takt::Pool<Spark>{stream}.add(); }), plain);
  EXPECT_EQ(loot_after([&] { takt::Scope{stream}.make<Spark>(); }), plain);
}

TEST(RandomStreams, ItFollowsFromTheWorldsSeedAndItsNumber) {
  const auto first_of = [](std::uint64_t seed, std::uint64_t number, int draws_before) {
    takt::World world{{.seed = seed}};
    for (int i = 0; i < draws_before; ++i) world.make<Spark>();
    takt::Pool<Spark> sparks{world, takt::RandomStream{number}};
    return sparks.get(sparks.add())->angle;
  };
  EXPECT_EQ(first_of(1, 2, 0), first_of(1, 2, 5));
  EXPECT_NE(first_of(1, 2, 0), first_of(1, 3, 0));
  EXPECT_NE(first_of(1, 2, 0), first_of(2, 2, 0));
}

struct Menu : takt::Scene<> {
  static constexpr takt::RandomStream random_stream{1};
  Task<> run() override { co_return; }
};

struct Dungeon : takt::Scene<> {
  void enter() override { takt::watch("layout", layout); }
  double layout = takt::random();
};

struct Town : takt::Scene<> {
  Task<> run() override {
    if (input()[takt::Action::pause].held()) co_await scenes().ask<Menu>();
    scenes().push<Dungeon>();
    co_await takt::forever();
  }
};

TEST(RandomStreams, OpeningAMenuThatHasOneLeavesTheDungeonAsItWas) {
  const auto dungeon = [](bool opens_menu) {
    takt::Game game;
    game.scenes.add<Town>("town");
    takt::Simulation simulation{game};
    takt::Input input;
    input.seats[0].hold(takt::Action::pause, opens_menu);
    for (int i = 0; i < 4; ++i) simulation.step(input);
    return simulation.world().readings().at(0).value;
  };
  EXPECT_EQ(dungeon(true), dungeon(false));
}

}  // namespace core::growth_test
