#include <array>
#include <cstdint>
#include <new>

#include "core/fixture.hpp"

namespace core::memory_test {

using Memory = Fixture;

struct alignas(256) Wide {
  char byte = 0;
};

bool aligned(const Wide& object) { return reinterpret_cast<std::uintptr_t>(&object) % alignof(Wide) == 0; }

TEST_F(Memory, MakePoolsAndContainersHonourAnyAlignment) {
  auto& pool = world.make<takt::Pool<Wide>>();
  auto& list = world.make<takt::vector<Wide>>();
  for (int i = 0; i < 40; ++i) {
    world.make<char>();
    EXPECT_TRUE(aligned(world.make<Wide>()));
    EXPECT_TRUE(aligned(*pool.get(pool.add())));
    EXPECT_TRUE(aligned(list.emplace_back()));
  }
  world.spawn([&](const Wide& kept) -> Task<> { co_return note(aligned(kept) ? "aligned" : "askew"); },
              Wide{});
  run(1);
  EXPECT_LOG("aligned@1");
}

// Small enough to inline, which tempts an optimiser to put its frame on the stack or in its caller's.
Task<> publish(int*& address) {
  int local = 1;
  address = &local;
  co_await takt::forever();
}

TEST_F(Memory, EveryLiveFrameIsInTheArenaAndSoRewinds) {
  std::array<int*, 3> locals{};
  world.spawn(publish, locals[0]);
  world.spawn([&]() -> Task<> { co_await publish(locals[1]); });
  world.spawn([&]() -> Task<> { co_await takt::any(takt::forever(), publish(locals[2])); });
  run(1);
  const auto saved = world.snapshot();
  for (int* local : locals) *local = 2;
  world.restore(saved);
  for (const int* local : locals) EXPECT_EQ(*local, 1);
}

TEST_F(Memory, PastTheLimitTheAllocatingCallThrowsAndNamesIt) {
  takt::World small{{.memory_limit = 100'000}};
  const auto names_limit =
      testing::ThrowsMessage<std::bad_alloc>(testing::HasSubstr("memory_limit is 100000"));
  using Huge = std::array<char, 100'000>;
  EXPECT_THAT([&] { small.make<Huge>(); }, names_limit);
  EXPECT_THAT([&] { small.make<takt::vector<char>>().resize(std::size_t{1} << 30U); }, names_limit);
  const auto flood = [&] {
    for (;;) small.spawn([]() -> Task<> { co_return; });
  };
  EXPECT_THAT(flood, names_limit);
  small.step();
  EXPECT_EQ(small.make<int>(5), 5);
}

TEST_F(Memory, ALimitTooSmallForAnEmptyWorldIsRefused) {
  for (const std::size_t limit : {0U, 100U, 2000U})
    EXPECT_THROW(takt::World{{.memory_limit = limit}}, std::bad_alloc);
}

TEST_F(Memory, WhatWasFreedInOneSizeServesAnother) {
  takt::World small{{.memory_limit = 200'000}};
  {
    takt::Scope scope{small};
    for (int i = 0; i < 1000; ++i) scope.make<std::array<char, 100>>();
  }
  EXPECT_NO_THROW((small.make<std::array<char, 120'000>>()));
}

TEST_F(Memory, ASteadyGameDoesNotGrow) {
  world.spawn([]() -> Task<> {
    for (;;) {
      takt::Scope scope;
      takt::Events<takt::string> events;
      events.emit("a text that is too long for a small string");
      scope.spawn({.name = "a name that is too long for a small string"},
                  []() -> Task<> { co_await takt::wait(1h); });
      co_await takt::timeout(1s, events);
    }
  });
  run(200);
  const std::size_t size = world.snapshot().size();
  run(2000);
  EXPECT_EQ(world.snapshot().size(), size);
}

TEST_F(Memory, AContainerPassesItsWorldOnToItsItems) {
  takt::vector<takt::string> names{world};
  names.emplace_back("a text that is too long for a small string");
  EXPECT_EQ(names[0].get_allocator(), names.get_allocator());
}

}  // namespace core::memory_test
