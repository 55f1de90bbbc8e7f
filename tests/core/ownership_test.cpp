#include <memory>
#include <optional>
#include <takt/actors.hpp>
#include <takt/detail/world/validate.hpp>

#include "core/fixture.hpp"

// Code that cancels one of its owners runs on, and that owner stays valid meanwhile (see docs/ownership.md).
// This tries each edge of the ownership tree.

namespace core::ownership_test {

using Map = takt::vector<int>;

struct Ownership : Fixture {
  /// Cancels the level, and then reads the level's local.
  Task<> quit_and_read(const Map& map) {
    const auto cleanup = guard("~reader");
    level.cancel();
    note(map.at(99));
    co_await takt::next_frame();
    note("too-far");
  }

  /// Runs a level that has a map and a `Holder`, in which `fill` starts the reader.
  template <class Holder, class Fill>
  void play(Fill fill) {
    level = world.spawn([this, fill]() -> Task<> {
      const auto cleanup = guard("~level");
      const Map map(100, 7);
      Holder holder;
      fill(holder, map);
      co_await takt::forever();
    });
    run(2);
    EXPECT_LOG("7@1 ~reader@1 ~level@1");
    takt::detail::validate(world);
  }

  takt::TaskHandle level;
};

struct Reader {
  Task<> run() { return test.quit_and_read(map); }
  Ownership& test;
  const Map& map;
};

struct WithScope {
  WithScope(Ownership& test, const Map& map, takt::Scope& parent = takt::current_scope()) : scope(parent) {
    scope.spawn(&Ownership::quit_and_read, &test, map);
  }
  takt::Scope scope;
};

TEST_F(Ownership, AnActorThatCancelsItsLevelStillHasTheLevelsLocals) {
  play<takt::Actors<Reader>>([&](auto& actors, const Map& map) { actors.add(*this, map); });
}

TEST_F(Ownership, SoHasTheTaskOfAnObjectInAPool) {
  play<takt::Pool<WithScope>>([&](auto& pool, const Map& map) { pool.add(*this, map); });
}

TEST_F(Ownership, AlsoThroughPoolsWithinPools) {
  play<takt::Pool<takt::Actors<Reader>>>(
      [&](auto& pools, const Map& map) { pools.get(pools.add())->add(*this, map); });
}

TEST_F(Ownership, AlsoThroughAMadeObjectWhoseScopeHasAnotherParent) {
  play<takt::Scope>([&](takt::Scope& scope, const Map& map) { scope.make<WithScope>(*this, map, world); });
}

TEST_F(Ownership, AlsoIfAStrangerAddsTheActorToAPoolOfAnotherScope) {
  play<std::optional<takt::Actors<Reader>>>([&](auto& actors, const Map& map) {
    actors.emplace(world);
    world.spawn([&]() -> Task<> { co_return static_cast<void>(actors->add(*this, map)); });
  });
}

TEST_F(Ownership, AScopeThatOutlivesItsConstructorNoLongerHoldsItBack) {
  auto& kept = world.make<std::optional<takt::Scope>>();
  world.spawn([&]() -> Task<> { co_return static_cast<void>(kept.emplace(world)); });
  run(1);
  level = world.spawn(&Fixture::hold, this, "~level");  // in the same record
  const Map map(100, 7);
  kept->spawn(&Ownership::quit_and_read, this, map);
  run(1);
  EXPECT_LOG("~level@2 7@2");
  kept.reset();
}

struct Quits {
  ~Quits() {
    test.level.cancel();
    test.note(map.at(99));
  }
  Ownership& test;
  const Map& map;
};

TEST_F(Ownership, ADestructorInAPoolMayCancelThePoolsHolder) {
  level = world.spawn([&]() -> Task<> {
    const auto cleanup = guard("~level");
    const Map map(100, 7);
    takt::Pool<Quits> pool;
    pool.add(*this, map);
    pool.add(*this, map);
    pool.clear();
    co_await takt::forever();
  });
  world.spawn({.phase = Phase::physics}, &Fixture::after, this, 0, "physics");
  run(1);
  EXPECT_LOG("7@1 7@1 ~level@1 physics@1");
}

TEST_F(Ownership, AConstructorMayCancelTheHolderOfItsScope) {
  struct Rash {
    explicit Rash(Ownership& test) { test.level.cancel(); }
    int value = 5;
  };
  takt::Scope* local = nullptr;
  level = world.spawn([&]() -> Task<> {
    takt::Scope scope;
    local = &scope;
    co_await hold("~level");
  });
  run(1);
  note(local->make<Rash>(*this).value);
  takt::detail::validate(world);
  run(1);
  EXPECT_LOG("5@1 ~level@1");
}

TEST_F(Ownership, ClearingActorsFinishesBeforeTheirCleanupEndsTheLevel) {
  struct Last {
    Task<> run() {
      const auto quit = takt::defer([this] { test.level.cancel(); });
      co_await test.hold("~actor");
    }
    Ownership& test;
  };
  takt::Actors<Last>* cast = nullptr;
  level = world.spawn([&]() -> Task<> {
    const auto cleanup = guard("~level");
    takt::Actors<Last> actors;
    cast = &actors;
    for (int i = 0; i < 2; ++i) actors.add(*this);
    co_await takt::forever();
  });
  run(1);
  cast->clear();
  EXPECT_LOG("~actor@1 ~actor@1 ~level@1");
}

TEST_F(Ownership, OwnersThatHadToWaitGoOneAtATimeInTheOrderCancelled) {
  takt::TaskHandle inner;
  const auto middle = [&]() -> Task<> {
    const auto cleanup = guard("~middle");
    takt::Scope scope;
    scope.spawn([&]() -> Task<> {
      level.cancel();
      inner.cancel();
      co_await takt::forever();
    });
    co_await takt::forever();
  };
  level = world.spawn([&]() -> Task<> {
    takt::Scope older;
    const auto cleanup = guard("~level");
    const takt::Scope younger;
    inner = older.spawn(middle);
    co_await takt::forever();
  });
  run(1);
  EXPECT_LOG("~level@1 ~middle@1");
}

TEST_F(Ownership, AnActorWhoseRunOrUpdateThrowsIsRemoved) {
  struct Base {};
  struct Runs : Base {
    static Task<> run() { return throw_after(1, "in run"); }
  };
  struct Updates : Base {
    static void update() {
      if (takt::frame() == 2) throw std::runtime_error{"in update"};
    }
  };
  auto& actors = world.make<takt::Actors<Base>>();
  actors.add<Runs>();
  actors.add<Updates>();
  run(1);
  EXPECT_EQ(actors.size(), 2U);
  EXPECT_THAT(step_to_fault(),
              testing::AllOf(testing::HasSubstr(": in run"), testing::HasSubstr(": in update")));
  EXPECT_EQ(actors.size(), 0U);
}

TEST_F(Ownership, AScopeThatSurvivesItsParentTakesTasksAgain) {
  std::optional<takt::Scope> parent{std::in_place, world};
  takt::Scope child{*parent};
  takt::Scope grandchild{child};
  parent.reset();
  EXPECT_TRUE(grandchild.spawn(&Fixture::hold, this, "~task").running());
  takt::detail::validate(world);
  run(1);
}

TEST_F(Ownership, ValidationFindsABlockThatIsFreedWhileInUse) {
  auto& scope = world.make<takt::Scope>();
  takt::detail::validate(world);
  const auto saved = world.snapshot();
  takt::Allocator<std::byte>{world}.deallocate(
      reinterpret_cast<std::byte*>(&scope) + 16 - (reinterpret_cast<std::uintptr_t>(&scope) % 16), 16);
  EXPECT_ERROR(takt::detail::validate(world), "nothing that is in use lies in a free block");
  world.restore(saved);
}

}  // namespace core::ownership_test
