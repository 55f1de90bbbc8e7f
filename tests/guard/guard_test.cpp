#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "support/errors.hpp"
#include "takt/check.hpp"
#include "takt/heap_guard.hpp"
#include "takt/takt.hpp"

namespace guard_test {

struct Guard : testing::Test {
  takt::HeapGuard guard;
  takt::World world;
  takt::Snapshot saved;
};

// The C library is a shared one.
takt::Task<> hoarder() {
  co_await takt::next_frame();
  const std::unique_ptr<char, void (*)(void*)> text{strdup("eleven long"), std::free};
  co_await takt::next_frame();
}

TEST_F(Guard, ASharedLibrarysMemoryIsNamedForAsLongAsItIsKept) {
  guard.forks = false;
  world.spawn(hoarder);
  world.step();
  world.snapshot(saved);
  world.step();
  EXPECT_ERROR(world.snapshot(saved), "hoarder, after tests/guard/guard_test.cpp:");
  EXPECT_ERROR(world.check_heap(), "12 bytes of ordinary heap memory");
  world.step();
  world.restore(saved);
  EXPECT_EQ(world.frame(), 1);
}

TEST(NoGuard, NothingIsRefused) {
  {
    const takt::HeapGuard ended;
  }
  takt::World world;
  world.spawn(hoarder);
  world.step();
  world.step();
  EXPECT_GT(world.snapshot().size(), 0);
}

TEST_F(Guard, AStandardContainerIsFoundWhereTheHeapDoesNotRewind) {
  takt::World other{{.heap_rewinds = false}};
  other.make<std::vector<int>>(std::size_t{100});
  EXPECT_ERROR(other.snapshot(saved), "vector<int> got 400 bytes");
  world.make<std::vector<int>>(std::size_t{100});
  world.snapshot(saved);
}

TEST_F(Guard, APointerThatWasFilledFromOutsideIsFound) {
  world.make<std::unique_ptr<int>>() = std::make_unique<int>();
  EXPECT_ERROR(world.snapshot(saved), "It was put into the world from outside");
}

TEST_F(Guard, OrdinaryMemoryThatBothRunsOfAFrameFreeIsFoundWithoutACrash) {
  auto& text = world.make<std::unique_ptr<char, void (*)(void*)>>(nullptr, std::free);
  world.spawn([&]() -> takt::Task<> {
    co_await takt::wait_frames(300);
    text.reset();
  });
  takt::Stepper<int> stepper = takt::checked(takt::Stepper<int>{world, [&](int) { world.step(); }});
  while (world.frame() < 300) stepper.step(0);
  text.reset(strdup("not from new, which a world sees by itself"));
  EXPECT_ERROR((stepper.step(0), stepper.step(0)), "It was put into the world from outside");
}

TEST_F(Guard, AnOutsideVectorThatTheWorldPointsIntoIsFound) {
  std::vector<int> log;
  auto& first = world.make<int*>();
  world.spawn([&]() -> takt::Task<> {
    first = &log.emplace_back();
    co_return;
  });
  world.step();
  EXPECT_ERROR(world.snapshot(saved), "escaped from the world");
}

TEST_F(Guard, ACountThatIsSharedWithTheOutsideIsFound) {
  const auto outside = std::make_shared<int>();
  world.make<std::shared_ptr<int>>(outside);
  EXPECT_ERROR(world.snapshot(saved), "a shared_ptr that was made outside");
}

TEST_F(Guard, ExemptMemoryMayBePointedTo) {
  std::unique_ptr<int> asset;
  auto& pointer = world.make<int*>();
  world.spawn([&]() -> takt::Task<> {
    const takt::HeapGuard::Exempt exempt;
    asset = std::make_unique<int>(7);
    pointer = asset.get();
    co_return;
  });
  world.step();
  world.restore(world.snapshot());
  EXPECT_EQ(*pointer, 7);
}

TEST_F(Guard, ADestructorThatRunsInTheCopyWritesNoFile) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::tmpfile(), std::fclose};
  constexpr int log = 3;  // the first file that a game opens
  const auto put_back = takt::defer([before = dup(log)] {
    dup2(before, log);
    close(before);
  });
  dup2(fileno(file.get()), log);
  {
    takt::Scope& scope = world.make<takt::Scope>();
    scope.spawn([&]() -> takt::Task<> {
      const auto farewell = takt::defer([] { [[maybe_unused]] const auto written = write(log, "once", 4); });
      co_await takt::wait_frames(9);
    });
    world.step();
    world.snapshot(saved);
    scope.cancel();
  }
  std::fseek(file.get(), 0, SEEK_END);
  EXPECT_EQ(std::ftell(file.get()), 4);
}

}  // namespace guard_test
