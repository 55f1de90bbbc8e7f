#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#include "heap/heap.hpp"
#include "support/errors.hpp"
#include "takt/gameplay.hpp"
#include "takt/inspect.hpp"
#include "takt/takt.hpp"

namespace heap_test {

struct Bag {
  std::vector<std::string> names;
  std::map<int, std::list<int>> lists;
  std::unordered_map<std::string, std::shared_ptr<int>> shared;
  std::deque<std::function<std::size_t()>> calls;
};

TEST_F(Heap, StandardContainersPointersAndFunctionsRewind) {
  auto& bag = world.make<Bag>();
  each_frame([&bag] {
    const int now = static_cast<int>(takt::frame());
    bag.names.push_back(long_text + std::to_string(now));
    bag.lists[now % 3].push_back(now);
    bag.shared[std::to_string(now % 4)] = std::make_shared<int>(now);
    bag.calls.emplace_back([name = bag.names.back()] { return name.size(); });
    if (bag.calls.size() > 2) bag.calls.pop_front();
  });
  for (int frame = 0; frame < 5; ++frame) world.step();
  const auto read = [&] {
    return std::tuple{bag.names, bag.lists, *bag.shared.at("1"), bag.calls.front()()};
  };
  EXPECT_EQ(std::get<2>(twice(20, read)), 25);
}

TEST_F(Heap, ALoopOverATemporaryVectorRewindsInItsMiddle) {
  auto& cell = world.make<int>();
  world.spawn([&]() -> Task<> {
    for (const int next : std::vector<int>(3, 7)) {
      cell += next;
      co_await next_frame();
    }
  });
  world.step();
  EXPECT_EQ(twice(5, [&] { return cell; }), 21);
}

struct Named {
  virtual ~Named() = default;
  std::string name = long_text;
};
struct Counted {
  virtual ~Counted() = default;
  int count = 0;
};
struct Both : Named, Counted {};
struct alignas(256) Wide {
  int value = 0;
};

TEST_F(Heap, PointersThatOwnFromWithinABlockAreNoEscape) {
  struct Owner {
    std::unique_ptr<Counted> second_base = std::make_unique<Both>();
    std::unique_ptr<std::string[]> array = std::make_unique<std::string[]>(3);  // NOLINT(*-avoid-c-arrays)
    std::unique_ptr<Wide> wide = std::make_unique<Wide>();
    std::runtime_error error{long_text};
  };
  auto& owner = world.make<Owner>();
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(owner.wide.get()) % 256, 0);
  each_frame(
      [&owner] { owner.array[2] += std::to_string(++owner.second_base->count + ++owner.wide->value); });
  EXPECT_EQ(twice(3, [&] { return owner.array[2]; }), "246");
}

// NOLINTBEGIN(*-no-malloc, bugprone-suspicious-realloc-usage)
TEST_F(Heap, MallocRewindsAndSoDoesWhatReallocMakesOfIt) {
  struct Numbers {
    ~Numbers() { std::free(all); }
    std::size_t count = 1;
    int* all = static_cast<int*>(std::calloc(1, sizeof(int)));
  };
  auto& numbers = world.make<Numbers>();
  each_frame([&numbers] {
    numbers.all = static_cast<int*>(std::realloc(numbers.all, ++numbers.count * 4096));
    numbers.all[numbers.count - 1] = ++numbers.all[0];
  });
  EXPECT_EQ(twice(9, [&] { return numbers.all[0] + numbers.all[numbers.count - 1]; }), 18);
}
// NOLINTEND(*-no-malloc, bugprone-suspicious-realloc-usage)

TEST_F(Heap, AnOutboxOfStringsIsReadFromOutside) {
  auto& outbox = world.make<takt::Outbox<std::string>>();
  each_frame([&outbox] { outbox.emit(long_text + std::to_string(takt::frame())); });
  EXPECT_THAT(twice(4, [&] { return std::vector(outbox.begin(), outbox.end()); }),
              testing::ElementsAre(long_text + "4"));
}

TEST_F(Heap, TheFirstUseOfAStaticNeedsNoMark) {
  auto& sum = world.make<std::size_t>();
  each_frame([&sum] {
    static const std::vector<int> standard(10);
    static const takt::vector<int> ours(20);
    sum += standard.size() + ours.size();
  });
  EXPECT_EQ(twice(2, [&] { return sum; }), 60);
}

struct Oops : std::runtime_error {
  using std::runtime_error::runtime_error;
};

TEST_F(Heap, AFaultMayBeKeptAcrossARestore) {
  std::vector<takt::Fault> kept;
  world.on_fault([&](const takt::Fault& fault) { kept.push_back(fault); });
  each_frame([] { static_cast<void>(std::vector<int>{}.at(3)); });
  each_frame([] { throw Oops{long_text}; });
  twice(1, [] { return 0; });
  ASSERT_EQ(kept.size(), 2);
  EXPECT_THROW(std::rethrow_exception(kept[0].failures()[0].exception), std::out_of_range);
  EXPECT_ERROR(std::rethrow_exception(kept[0].failures()[1].exception), long_text);
}

Task<> write_log(std::vector<int>& log, bool marked) {
  for (;;) {
    {
      // This leaves a pointer in the coroutine's frame, to a block of the size that the log wants next.
      const std::vector<int> scratch(1);
      if (scratch.empty()) co_await next_frame();
    }
    if (std::optional<takt::Outside> outside; true) {
      if (marked) outside.emplace();
      log.push_back(static_cast<int>(takt::frame()));
    }
    co_await next_frame();
  }
}

TEST_F(Heap, AnUnmarkedLogRefusesTheRestoreAndNamesItsFunctionAndTheCure) {
  std::vector<int> log;
  world.spawn(write_log, log, false);
  const takt::Snapshot start = world.snapshot();
  world.step();
  EXPECT_ERROR(world.restore(start), "write_log, after tests/heap/rewinding_test.cpp:");
  EXPECT_ERROR(world.restore(start), "escaped from the world, or leaked");
  EXPECT_ERROR(world.check_heap(), "takt::Outside");
  EXPECT_EQ(world.frame(), 1);
  log = std::vector<int>{};
  world.restore(start);
}

TEST_F(Heap, AMarkedLogKeepsEveryRun) {
  std::vector<int> log;
  world.spawn(write_log, log, true);
  twice(2, [] { return 0; });
  EXPECT_THAT(log, testing::ElementsAre(1, 2, 1, 2));
}

struct Leaky {
  explicit Leaky(std::string& outside) { outside = long_text; }
};

TEST_F(Heap, AnEscapeFromAConstructorNamesTheType) {
  std::string outside;
  world.make<Leaky>(outside);
  EXPECT_ERROR(world.check_heap(), "heap_test::Leaky allocated");
}

TEST_F(Heap, AnOutsideAcrossAnAwaitIsAFaultAndSparesTheNextTask) {
  world.spawn([]() -> Task<> {
    const takt::Outside outside;
    co_await next_frame();
  });
  auto& text = world.make<std::string>();
  each_frame([&text] { text += long_text; });
  EXPECT_ERROR(world.step(), "Outside lives across a co_await");
  EXPECT_EQ(twice(2, [&] { return text.size(); }), 120);
}

struct Level {
  std::string name;
  std::optional<std::vector<int>> tiles;
};
struct Crew {
  int size;
  std::vector<std::unique_ptr<int>> members;
};
static_assert(takt::detail::copies_deeply<std::map<int, Level>>() && !takt::detail::copies_deeply<Crew>());

TEST_F(Heap, WhatIsMovedInFromOutsideIsCopiedIn) {
  auto& level = world.make<Level>(Level{long_text, std::vector{1}});
  auto& signal = world.make<takt::Signal<std::string>>();
  auto& size = world.make<std::size_t>();
  signal.set(long_text);
  world.spawn(
      [&](std::vector<int> path) -> Task<> {
        for (;; co_await next_frame()) {
          path.push_back(++level.tiles->front() + ++path[0]);
          signal.set(signal.get() + "!");
          size = static_cast<std::size_t>(path.back()) + signal.get().size();
        }
      },
      std::vector{1, 2});
  EXPECT_EQ(twice(9, [&] { return size; }), 68);
}

TEST_F(Heap, WhatCannotBeCopiedInIsRefusedForAsLongAsItIsThere) {
  world.spawn([](std::unique_ptr<int> /*kept*/) -> Task<> { co_await next_frame(); },
              std::make_unique<int>());
  EXPECT_ERROR(static_cast<void>(world.snapshot()), "unique_ptr<int> was moved into the world from outside");
  world.spawn([path = std::vector{1, 2}]() -> Task<> { co_await takt::wait_frames(path.back()); });
  world.step();
  world.step();
  EXPECT_ERROR(static_cast<void>(world.snapshot()), "was moved into the world from outside");
  world.step();
  world.restore(world.snapshot());
}

TEST_F(Heap, AStagesSystemMayUseTemporariesButKeepNone) {
  auto& items = world.make<std::vector<int>>(std::size_t{4});
  auto& stage = world.make<takt::Stage<std::vector<int>>>("step", items);
  static std::vector<int> kept;
  static bool keeps = false;
  const auto all = [](std::vector<int>& each) { return std::span{each}; };
  stage.add_update("count", all, [](const std::vector<int>& /*all*/, int& item, takt::Tick& /*tick*/) {
    item += static_cast<int>(std::string(long_text).size());
    if (keeps) kept.push_back(item);
  });
  each_frame([&stage] { stage.run(); });
  EXPECT_EQ(twice(2, [&] { return items[3]; }), 80);
  keeps = true;
  world.step();
  EXPECT_ERROR(world.check_heap(), "the system 'count', added at tests/heap/rewinding_test.cpp");
}

TEST_F(Heap, AnotherThreadMayFreeABlock) {
  auto& text = world.make<std::unique_ptr<std::string>>();
  each_frame([&text] { text = std::make_unique<std::string>(long_text); });
  world.step();
  std::thread other{[taken = std::exchange(text, nullptr)]() mutable { taken.reset(); }};
  for (int frame = 0; frame < 100; ++frame) world.step();
  other.join();
  world.restore(world.snapshot());
  EXPECT_EQ(*text, long_text);
}

TEST_F(Heap, LogicMayRunAWorldOfItsOwnToLookAhead) {
  auto& size = world.make<std::size_t>();
  each_frame([&size] {
    takt::World ahead;
    size += ahead.make<std::string>(std::string{long_text}).size();
    ahead.step();
  });
  EXPECT_EQ(twice(2, [&] { return size; }), 80);
}

TEST(HeapBlock, OutlivesItsWorld) {
  std::string outside;
  std::make_unique<takt::World>()->make<Leaky>(outside);
  EXPECT_EQ(outside, long_text);
  outside += long_text;
}

TEST(HeapBlock, IsReusedWithinASmallLimitAndRefusedBeyondIt) {
  takt::World world{{.memory_limit = 256 * 1024}};
  world.spawn([]() -> Task<> {
    for (std::size_t count = 0; count < 20'000; ++count)
      EXPECT_EQ(std::string(100 + (count % 9000), 'x').back(), 'x');
    EXPECT_THROW(std::string(300'000, 'x').clear(), std::bad_alloc);
    co_return;
  });
  world.step();
  world.check_heap();
}

TEST(HeapBlock, IsOrdinaryWhereTheOptionsSaySo) {
  takt::World world{{.heap_rewinds = false}};
  std::string outside;
  world.make<Leaky>(outside);
  world.restore(world.snapshot());
  EXPECT_EQ(outside, long_text);
}

}  // namespace heap_test
