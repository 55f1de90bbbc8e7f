#include <gmock/gmock.h>

#include <string>
#include <takt/detail/scopes/frozen.hpp>
#include <takt/detail/tasks/running.hpp>
#include <takt/takt.hpp>
#include <thread>

#include "support/errors.hpp"

// What the core offers to parallel systems and to the heap guard.

namespace seams_test {

namespace detail = takt::detail;

takt::Task<> idle() { co_await takt::forever(); }

TEST(Frozen, EveryChangeIsAnErrorOnAnyThread) {
  takt::World world;
  auto& signal = world.make<takt::Signal<int>>();
  auto& queue = world.make<takt::Queue<int>>();
  auto& pool = world.make<takt::Pool<int>>();
  auto& numbers = world.make<takt::vector<int>>();
  const auto item = pool.add(1);
  const auto task = world.spawn(idle);
  queue.push(1);
  world.step();
  signal.set(1);
  auto pause = world.scope().pause();

  const auto try_all = [&] {
    const char* words = "not allowed inside a parallel system";
    EXPECT_ERROR(signal.set(2), words);
    EXPECT_ERROR(static_cast<void>(queue.try_pop()), words);
    EXPECT_ERROR(pool.add(2), words);
    EXPECT_ERROR(pool.remove(item), words);
    EXPECT_ERROR(numbers.push_back(1), words);
    EXPECT_ERROR(world.make<int>(), words);
    EXPECT_ERROR(world.spawn(idle), words);
    EXPECT_ERROR(task.cancel(), words);
    EXPECT_ERROR(world.scope().cancel(), words);
    EXPECT_ERROR(static_cast<void>(world.scope().pause()), words);
    EXPECT_ERROR(pause.release(), words);
    EXPECT_ERROR(world.scope().set_speed(2), words);
    EXPECT_ERROR(takt::Pulse{world}, words);
    EXPECT_ERROR(takt::Scope{world}, words);
  };
  {
    const detail::Frozen frozen{detail::node_of(world)};
    try_all();
    std::thread{try_all}.join();
  }
  world.step();
  pause.release();
  world.step();
  EXPECT_EQ(signal.get(), 1);
  EXPECT_EQ(pool.size() + queue.size(), 2U);
  EXPECT_TRUE(task.running());
}

TEST(Frozen, AThreadThatEntersHasTheTimeButNoRandomNumbers) {
  takt::World world;
  world.step();
  const detail::Frozen frozen{detail::node_of(world)};
  std::thread{[&] {
    {
      const detail::Frozen nested{detail::node_of(world)};
    }
    const auto inside = frozen.enter();
    EXPECT_EQ(takt::frame(), 1);
    EXPECT_ERROR(static_cast<void>(takt::random()), "parallel system");
  }}.join();
}

struct Witness {
  detail::Running seen = detail::running();
};

TEST(Running, NamesTheTaskEvenInsideMakeButNotInBookkeeping) {
  takt::World world;
  detail::Running in_make;
  detail::Running in_books;
  const auto task = world.spawn({.name = "builder"}, [&]() -> takt::Task<> {
    in_make = world.make<Witness>().seen;
    {
      const detail::Bookkeeping bookkeeping;
      in_books = detail::running();
    }
    co_await takt::forever();
  });
  world.step();
  EXPECT_EQ(name_of(in_make), "builder");
  EXPECT_EQ(in_books.runtime, nullptr);
  EXPECT_EQ(detail::running().runtime, nullptr);
  EXPECT_EQ(world.make<Witness>().seen.serial, 0U);
  task.cancel();
  EXPECT_EQ(name_of(in_make), "");
}

}  // namespace seams_test
