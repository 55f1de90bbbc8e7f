#include <cmath>
#include <optional>

#include "core/fixture.hpp"

namespace core::watch_test {

struct Watches : Fixture {
  [[nodiscard]] std::string names() const {
    std::string text;
    for (const takt::Reading& reading : world.readings()) text += reading.name + ";";
    return text;
  }
};

TEST_F(Watches, TheChecksumCoversTheFrameTheRandomStateAndTheWatchedValues) {
  int& watched = world.make<int>(0);
  world.watch("watched", watched);
  const auto saved = world.snapshot();
  const auto start = world.checksum();
  ++watched;
  EXPECT_NE(world.checksum(), start);

  world.restore(saved);
  EXPECT_EQ(world.checksum(), start);
  run(1);
  const auto stepped = world.checksum();
  EXPECT_NE(stepped, start);

  world.restore(saved);
  world.spawn([&]() -> Task<> { co_return note(takt::random(1, 1)); });
  run(1);
  EXPECT_NE(world.checksum(), stepped);
}

TEST_F(Watches, TheChecksumIgnoresRawMemory) {
  takt::World other;
  other.make<takt::string>(1000U, 'x');
  world.watch("value", world.make<double>(std::nan("1")));
  other.watch("value", other.make<double>(-std::nan("2")));
  EXPECT_EQ(world.checksum(), other.checksum());
}

TEST_F(Watches, TheyReadVariablesSignalsAndFunctions) {
  auto& signal = world.make<takt::Signal<int>>();
  world.watch("phase", world.make<Phase>(Phase::late));
  world.watch("signal", signal);
  world.watch("rose", signal.rose());
  world.watch("half", [&] { return signal.get() / 2.0; });
  signal.set(3);
  run(1);
  const auto readings = world.readings();
  ASSERT_EQ(readings.size(), 4U);
  EXPECT_EQ(std::get<std::uint64_t>(readings[0].value), 3U);
  EXPECT_EQ(std::get<std::int64_t>(readings[1].value), 3);
  EXPECT_TRUE(std::get<bool>(readings[2].value));
  EXPECT_EQ(std::get<double>(readings[3].value), 1.5);
  EXPECT_ERROR(world.watch("", signal), "needs a name");
}

TEST_F(Watches, OneEndsWithTheCoroutineThatMadeItAndRewinds) {
  const auto watcher = [](const char* name, int length) -> Task<> {
    takt::watch(name, [&] { return length; });
    co_await takt::wait_frames(length);
  };
  const auto task = world.spawn([&]() -> Task<> {
    takt::watch("task", live);
    co_await takt::any(watcher("winner", 1), watcher("loser", 9));
    co_await watcher("child", 9);
  });
  run(1);
  const auto saved = world.snapshot();
  run(1);
  EXPECT_EQ(names(), "task;child;");
  task.cancel();
  EXPECT_EQ(names(), "");
  world.restore(saved);
  EXPECT_EQ(names(), "task;winner;loser;");
}

struct Actor {
  Actor() {
    takt::watch("x", [this] { return x; });
  }
  int x = 0;
};

TEST_F(Watches, OneEndsWithTheObjectThatMadeIt) {
  std::optional<takt::Scope> scope{std::in_place, world};
  auto& pool = world.make<takt::Pool<Actor>>();
  scope->make<Actor>();
  pool.remove(pool.add());
  EXPECT_EQ(names(), "x;x;");
  run(1);
  EXPECT_EQ(names(), "x;");
  scope.reset();
  EXPECT_EQ(names(), "");
}

TEST_F(Watches, ASmallPlainObjectMayWatchItselfInItsConstructor) {
  struct Score {
    Score() { takt::watch("points", points); }
    std::int64_t points = 0;
  };
  auto& pool = world.make<takt::Pool<Score>>();
  world.make<Score>().points = 3;
  pool.get(pool.add())->points = 4;
  ASSERT_EQ(world.readings().size(), 2U);
  EXPECT_EQ(std::get<std::int64_t>(world.readings()[0].value), 3);
  EXPECT_EQ(std::get<std::int64_t>(world.readings()[1].value), 4);
}

TEST_F(Watches, OneEndsWhenTaktFreesWhatItReads) {
  auto& list = world.make<takt::vector<int>>(1U);
  world.watch("element", list[0]);
  world.spawn([&]() -> Task<> {
    const int local = 1;
    world.watch("local", local);
    co_await takt::next_frame();
  });
  {
    const takt::Signal<int> outside{world};
    world.watch("outside", outside);
    world.watch("edge", outside.changed());
    run(1);
    EXPECT_EQ(names(), "element;outside;edge;local;");
  }
  list.resize(1000);
  run(1);
  EXPECT_EQ(names(), "");
}

TEST_F(Watches, OneMadeByADestructorDoesNotOutliveTheLocalsItReads) {
  const auto task = world.spawn([]() -> Task<> {
    const int local = 1;
    const auto cleanup = takt::defer([&] { takt::watch("late", local); });
    co_await takt::forever();
  });
  run(1);
  task.cancel();
  EXPECT_EQ(names(), "");
}

}  // namespace core::watch_test
