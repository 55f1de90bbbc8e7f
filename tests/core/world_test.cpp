#include <array>
#include <cstdint>
#include <optional>
#include <thread>

#include "core/fixture.hpp"

namespace core::world_test {

struct Worlds : Fixture {
  std::optional<takt::World> other{std::in_place};
};

Task<> wander() {
  std::int64_t x = 0;
  takt::watch("x", x);
  for (;;) {
    co_await takt::wait_frames(takt::random(1, 3));
    x += takt::random(-9, 9) * takt::frame();
  }
}

std::uint64_t play() {
  takt::World world;
  for (int i = 0; i < 10; ++i) world.spawn(wander);
  for (int i = 0; i < 500; ++i) world.step();
  return world.checksum();
}

TEST_F(Worlds, EachMayRunOnAThreadOfItsOwn) {
  std::array<std::uint64_t, 3> sums{};
  std::array<std::thread, 3> threads;
  for (std::size_t i = 0; i < sums.size(); ++i) threads[i] = std::thread{[&sum = sums[i]] { sum = play(); }};
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(sums, testing::Each(play()));
}

TEST_F(Worlds, OneMayMoveToAnotherThreadBetweenSteps) {
  world.spawn(&Fixture::tick, this, "tick");
  run(1);
  std::thread{[&] { run(1); }}.join();
  run(1);
  EXPECT_LOG("tick@1 tick@2 tick@3");
}

TEST_F(Worlds, ATaskMayRunAnotherWorld) {
  world.spawn([&]() -> Task<> {
    co_await takt::wait(frames(1.4));
    const std::uint64_t sum = play();
    co_await takt::wait(frames(1.4));
    note(sum == play() ? takt::frame() : -1);
  });
  run(5);
  EXPECT_LOG("4@4");
}

TEST_F(Worlds, AwaitingWhatBelongsToAnotherIsAnError) {
  auto& pulse = other->make<takt::Pulse>();
  const auto handle = other->spawn(wander);
  world.spawn(&Fixture::listen, this, pulse, "never");
  EXPECT_ERROR(run(1), "signal is of another world");
  world.spawn([&]() -> Task<> { co_await handle; });
  EXPECT_ERROR(run(1), "task of another world");
  world.spawn([&]() -> Task<> { co_await other->scope().join(); });
  EXPECT_ERROR(run(1), "scope is of another world");
}

TEST_F(Worlds, ATaskThatNeverStartedRunsOnlyInItsOwnAndCanBeDroppedAnywhere) {
  struct Maker {
    explicit Maker(int& count) : task(keep(Counted{count})) {}
    static Task<> keep(Counted /*counted*/) { co_return; }
    std::optional<Task<>> task;
  };
  auto& maker = other->make<Maker>(live);
  world.spawn([&]() -> Task<> { co_await *maker.task; });
  EXPECT_THAT(step_to_fault(), testing::HasSubstr("made in another world"));
  EXPECT_EQ(live, 1);
  maker.task.reset();
  EXPECT_EQ(live, 0);
}

TEST_F(Worlds, AnEndingWorldCancelsItsTasksAndDestroysWhatItMade) {
  other->make<Counted>(live);
  const auto handle = other->spawn(&Fixture::hold, this, "first");
  other->spawn(&Fixture::hold, this, "second");
  other->step();
  other.reset();
  EXPECT_LOG("second@0 first@0");
  EXPECT_EQ(live, 0);
  EXPECT_FALSE(handle.running());
  handle.cancel();
}

TEST_F(Worlds, AScopeAndAPauseTokenMayOutliveTheirs) {
  takt::Scope scope{*other};
  const takt::Scope child{scope};
  scope.make<Counted>(live);
  scope.spawn(&Fixture::hold, this, "cancelled");
  other->step();
  const auto pause = scope.pause();
  const auto root_pause = other->scope().pause();
  other.reset();
  EXPECT_LOG("cancelled@0");
  EXPECT_EQ(live, 0);
  EXPECT_EQ(scope.size(), 0U);
  scope.cancel();
  EXPECT_ERROR(scope.spawn(wander), "world is gone");
  EXPECT_ERROR(scope.make<int>(), "world is gone");
}

TEST_F(Worlds, SignalsAndPoolsMayOutliveTheirs) {
  const char* const text = "a text that is too long for a small string";
  takt::Signal<takt::string> signal{*other};
  takt::Events<Counted> events{*other};
  takt::Queue<Counted> queue{*other};
  takt::Pool<takt::Scope> pool{*other};
  const auto handle = pool.add();
  pool.get(handle)->make<Counted>(live);
  signal.set(takt::string{text, *other});
  events.emit(Counted{live});
  queue.push(Counted{live});
  other->step();
  other.reset();

  EXPECT_EQ(live, 0);
  EXPECT_EQ(signal.get(), text);
  EXPECT_FALSE(signal.changed() || queue.try_pop() || pool.get(handle));
  EXPECT_EQ(events.size() + pool.size(), 0U);
  EXPECT_ERROR(events.emit(Counted{live}), "world is gone");
  EXPECT_ERROR(pool.add(), "world is gone");
}

TEST_F(Worlds, AContainerThatOutlivesItsWorldKeepsItsContentsButCannotGrow) {
  takt::vector<int> full{{1, 2, 3}, *other};
  other.reset();
  EXPECT_THAT(full, testing::ElementsAre(1, 2, 3));
  EXPECT_ERROR(full.resize(100), "world is gone");
}

}  // namespace core::world_test
