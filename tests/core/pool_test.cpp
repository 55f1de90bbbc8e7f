#include <vector>

#include "core/fixture.hpp"

namespace core::pool_test {

struct Bullet {
  Bullet(Fixture& test, const char* name) {
    scope.spawn([&test, name]() -> Task<> { co_await takt::all(test.tick(name), test.hold("gone")); });
  }
  takt::Scope scope;
};

struct Pools : Fixture {
  [[nodiscard]] std::vector<int> contents() const { return {numbers.begin(), numbers.end()}; }

  takt::Pool<int>& numbers = world.make<takt::Pool<int>>();
  takt::Pool<Bullet>& bullets = world.make<takt::Pool<Bullet>>();
};

using testing::ElementsAre;

TEST_F(Pools, AddressesNeverChange) {
  const auto first = numbers.add(7);
  const int* address = numbers.get(first);
  for (int i = 0; i < 1000; ++i) numbers.add(i);
  EXPECT_EQ(numbers.get(first), address);
  EXPECT_EQ(*address, 7);
  EXPECT_EQ(numbers.size(), 1001U);
}

TEST_F(Pools, RemovalKillsTheHandleAtOnceAndDestroysWhenThePhaseEnds) {
  takt::Handle<Bullet> bullet;
  world.spawn([&]() -> Task<> {
    EXPECT_TRUE(bullets.remove(bullet));
    EXPECT_FALSE(bullets.remove(bullet));
    EXPECT_EQ(bullets.get(bullet), nullptr);
    EXPECT_TRUE(bullets.empty());
    co_return note("removed");
  });
  bullet = bullets.add(*this, "fly");
  world.spawn({.phase = Phase::physics}, &Fixture::after, this, 0, "physics");
  run(2);
  EXPECT_LOG("removed@1 fly@1 gone@1 physics@1");
}

TEST_F(Pools, NoOldTaskRunsInAReusedSlot) {
  const auto old = bullets.add(*this, "old");
  const Bullet* slot = bullets.get(old);
  run(1);
  bullets.remove(old);
  run(1);
  EXPECT_EQ(bullets.get(bullets.add(*this, "new")), slot);
  run(1);
  EXPECT_LOG("old@1 gone@1 new@3");
}

TEST_F(Pools, AnOldHandleStaysDeadThroughAMillionReuses) {
  // An unoptimised build stops at a count that is still past any 16-bit generation.
#ifdef NDEBUG
  constexpr int reuses = 1'000'000;
#else
  constexpr int reuses = 70'000;
#endif
  const auto old = numbers.add(0);
  const int* slot = numbers.get(old);
  auto latest = old;
  for (int i = 0; i < reuses; ++i) {
    numbers.remove(latest);
    world.step();
    latest = numbers.add(i);
    ASSERT_TRUE(numbers.get(latest) == slot && !numbers.get(old));
  }
}

TEST_F(Pools, ADefaultHandleAndOneOfAnotherPoolNameNothing) {
  numbers.add(1);
  EXPECT_EQ(numbers.get({}), nullptr);
  EXPECT_EQ(numbers.get(world.make<takt::Pool<int>>().add(2)), nullptr);
}

TEST_F(Pools, IterationIsInSlotOrderAndSafeAgainstChanges) {
  for (int i = 1; i <= 5; ++i) numbers.add(i);
  numbers.remove_if([](int number) { return number == 2; });
  run(1);
  numbers.add(6);
  EXPECT_THAT(contents(), ElementsAre(1, 6, 3, 4, 5));

  for (const int& number : numbers) {
    numbers.remove_if([](int each) { return each == 3 || each == 4; });
    for (int i = 0; i < 50; ++i) numbers.remove(numbers.add(0));
    note(number);
  }
  EXPECT_LOG("1@1 6@1 5@1");
}

TEST_F(Pools, ClearRemovesAll) {
  const auto first = numbers.add(1);
  numbers.add(2);
  numbers.clear();
  EXPECT_TRUE(numbers.empty());
  EXPECT_EQ(numbers.get(first), nullptr);
}

TEST_F(Pools, AConstructorThatThrowsAddsNothing) {
  struct Unlucky {
    Unlucky() { throw std::runtime_error{"no"}; }
  };
  auto& pool = world.make<takt::Pool<Unlucky>>();
  EXPECT_THROW(pool.add(), std::runtime_error);
  EXPECT_EQ(pool.size(), 0U);
  EXPECT_EQ(pool.begin(), pool.end());
}

TEST_F(Pools, WhatADestructorWritesCountsForThatPhase) {
  struct Bomb {
    takt::Pulse& blast;
    ~Bomb() { blast.emit(); }
  };
  auto& blast = world.make<takt::Pulse>();
  auto& bombs = world.make<takt::Pool<Bomb>>();
  world.spawn([&]() -> Task<> { co_return static_cast<void>(bombs.remove(bombs.add(blast))); });
  world.spawn({.phase = Phase::physics}, &Fixture::listen, this, blast, "blast");
  run(2);
  EXPECT_LOG("blast@1");
}

TEST_F(Pools, ADestroyedPoolDestroysEachObjectOnce) {
  {
    takt::Pool<Counted> pool{world};
    pool.add(live);
    pool.remove(pool.add(live));
    EXPECT_EQ(live, 2);
  }
  run(1);
  EXPECT_EQ(live, 0);
}

}  // namespace core::pool_test
