#include <atomic>
#include <optional>
#include <thread>
#include <vector>

#include "core/fixture.hpp"

namespace core::constant_test {

struct Level {
  explicit Level(int& count) : counted(count) {}
  Counted counted;
  std::vector<int> tiles = std::vector<int>(1'000'000, 3);
  takt::string name{"a name that is too long for a small string"};
};

static_assert(!std::is_assignable_v<decltype((takt::Constant<Level> {} -> tiles[0])), int>);

struct Constants : Fixture {
  Task<> play(int frames) {
    const takt::Constant<Level> level = cave.load();
    for (; frames > 0; --frames, co_await takt::next_frame()) note(level->tiles.back());
  }

  std::atomic<int> loads = 0;
  const takt::ConstantSource<Level> cave{"cave", takt::Digest{}.add("###"), [this] {
                                           ++loads;
                                           return Level{live};
                                         }};
};

TEST_F(Constants, OneIsLoadedOnceAndNoSnapshotCopiesIt) {
  world.declare(cave);
  EXPECT_THAT(world.constants(),
              testing::ElementsAre(takt::ConstantId{"cave", takt::Digest{}.add("###").value()}));
  EXPECT_EQ(loads, 0);
  for (int i = 0; i < 2; ++i) world.spawn(&Constants::play, this, 1);
  run(1);
  EXPECT_LOG("3@1 3@1");
  EXPECT_EQ(loads, 1);
  EXPECT_LT(world.snapshot().size(), 100'000U);
}

TEST_F(Constants, ItLivesWhileAnyFrameThatCanBeRestoredNeedsIt) {
  world.declare(cave);
  const auto before = world.snapshot();
  world.spawn(&Constants::play, this, 2);
  run(1);
  std::optional<takt::Snapshot> during = world.snapshot();
  run(3);
  EXPECT_EQ(live, 1);
  world.restore(*during);
  during.reset();
  take_log();
  run(1);
  EXPECT_LOG("3@2");
  EXPECT_EQ(loads, 1);
  world.restore(before);
  EXPECT_EQ(live, 0);
}

TEST_F(Constants, ItIsFreedWithItsLastPointerWhereverThatLies) {
  auto& all = world.make<takt::vector<takt::Constant<Level>>>(3U, cave.load());
  EXPECT_EQ(world.constants().size(), 1U);
  std::optional<takt::Constant<Level>> outside = all[0];
  all.clear();
  EXPECT_EQ((*outside)->name.back(), 'g');
  all.push_back(*outside);
  outside.reset();
  EXPECT_EQ(live, 1);
  all[0] = {};
  EXPECT_EQ(live, 0);
}

TEST_F(Constants, WorldsOnSeveralThreadsShareOne) {
  const takt::Constant<Level> kept = cave.load();
  std::atomic<int> same = 0;
  const auto visit = [&] {
    takt::World own;
    own.spawn([&]() -> Task<> {
      const takt::Constant<Level> level = cave.load();
      same += &*level == &*kept && takt::string{level->name} == kept->name ? 1 : 0;
      co_await takt::forever();
    });
    own.declare(cave);
    own.step();
    own.restore(own.snapshot());
  };
  std::thread first{visit};
  std::thread second{visit};
  first.join();
  second.join();
  EXPECT_EQ(same, 2);
  EXPECT_EQ(loads, 1);
}

TEST_F(Constants, MisuseIsAnErrorWithTheCure) {
  world.spawn(&Constants::play, this, 1);
  EXPECT_THAT(step_to_fault(), testing::HasSubstr("Call World::declare"));
  EXPECT_ERROR(world.make<takt::Constant<Level>>(cave.load()), "Call World::declare");

  takt::World fresh;
  const auto zero = [] { return 0; };
  fresh.declare(cave);
  EXPECT_ERROR(fresh.declare(takt::ConstantSource<int>("cave", {}, zero)), "Two different constants");
  EXPECT_ERROR(fresh.make<takt::ConstantSource<int>>("inside", takt::Digest{}, zero), "lies in a world");
}

}  // namespace core::constant_test
