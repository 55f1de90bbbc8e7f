#include <gtest/gtest.h>

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "support/errors.hpp"
#include "takt/heap_guard.hpp"
#include "takt/takt.hpp"

namespace guard_test {

struct Guard : testing::Test {
  takt::HeapGuard guard;
  takt::World world;
  takt::Snapshot saved;
};

takt::Task<> hoarder() {
  co_await takt::next_frame();
  const std::vector<int> path(100);
  co_await takt::next_frame();
  EXPECT_EQ(path.size(), 100);
}

TEST_F(Guard, TaskThatHoldsAVectorAcrossAFrameIsNamedAndTheSnapshotRefused) {
  world.spawn(hoarder);
  world.step();
  world.snapshot(saved);
  world.step();
  EXPECT_ERROR(world.snapshot(saved), "hoarder', spawned at");
  EXPECT_ERROR(world.snapshot(saved), "holds 400 bytes of ordinary heap memory, taken in frame 2");

  world.step();
  world.restore(saved);
  EXPECT_EQ(world.frame(), 1);
  world.step();
  world.step();
  world.snapshot(saved);
  EXPECT_EQ(world.frame(), 3);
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

TEST_F(Guard, MadeObjectThatHoldsHeapMemoryIsFound) {
  world.make<std::string>(std::size_t{100}, 'x');
  EXPECT_ERROR(world.snapshot(saved), "make() or spawn() built in frame 0");
}

TEST_F(Guard, MemoryLeftInTheWorldByAnEndedTaskIsFound) {
  struct alignas(128) Wide {
    int value = 0;
  };
  auto& kept = world.make<std::unique_ptr<Wide>>();
  world.spawn([&]() -> takt::Task<> {
    kept = std::make_unique<Wide>();
    co_return;
  });
  world.step();
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(kept.get()) % 128, 0);
  EXPECT_ERROR(world.snapshot(saved), "has ended, and left the world 128 bytes");
  std::thread{[&] { kept.reset(); }}.join();
  world.snapshot(saved);
}

// The log's blocks have the size of the scratch vector's, whose pointers stay behind in the frame.
TEST_F(Guard, ScratchMemoryTaktContainersAndALogOutsideAreFine) {
  std::vector<std::unique_ptr<std::vector<int>>> log;
  const auto write_log = [&] { log.push_back(std::make_unique<std::vector<int>>(8)); };
  world.spawn([&]() -> takt::Task<> {
    takt::vector<int> kept;
    for (;;) {
      {
        const std::vector<int> scratch(8);
        kept.push_back(scratch[0]);
        if (kept.empty()) co_await takt::next_frame();  // puts `scratch` in the frame
      }
      write_log();
      co_await takt::next_frame();
    }
  });
  for (int frame = 0; frame < 50; ++frame) {
    world.step();
    world.snapshot(saved);
  }
  EXPECT_EQ(log.size(), 50);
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

TEST_F(Guard, AFaultIsNotBlamedAndNeitherIsAnotherWorld) {
  takt::World other;
  other.make<std::vector<int>>(std::size_t{10});
  std::optional<takt::Fault> kept;
  world.on_fault([&](const takt::Fault& fault) { kept = fault; });
  world.spawn([]() -> takt::Task<> {
    co_await takt::wait_frames(0);
    throw std::runtime_error{"a text that is too long to lie within a string"};
  });
  world.step();
  EXPECT_TRUE(kept);
  world.snapshot(saved);
}

}  // namespace guard_test
