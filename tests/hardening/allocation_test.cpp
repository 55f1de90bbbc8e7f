#include "core/fixture.hpp"
#include "takt/inspect.hpp"
#include "takt/rollback.hpp"
#include "takt/stage.hpp"
#include "takt/toolkit.hpp"

extern std::size_t heap_allocations;

namespace core::allocation_test {

struct Grow {
  void apply(takt::vector<int>& numbers) const { numbers.resize((numbers.size() + 7) % 40); }
};

// Something of everything that takes memory from the world.
struct Town {
  struct Guest {
    Counted counted;
    takt::string name{"a name that is too long for the string itself"};
    static Task<> run() { co_await takt::wait_frames(2); }
  };

  explicit Town(int& count) : live(count) {
    stage.add("grow", [](const takt::vector<int>&, takt::Tick&, takt::ActionBuffer<Grow>& actions) {
      actions.push(Grow{});
    });
  }

  static Task<int> errand(const Counted& kept, int depth) {
    const Counted copy = kept;  // NOLINT(performance-unnecessary-copy-initialization): it counts
    if (depth > 0) co_return co_await errand(copy, depth - 1);
    co_await takt::next_frame();
    co_return 1;
  }

  Task<> work() {
    int done = 0;
    takt::watch("a watch with a long name", done);
    takt::Scope crew;
    crew.set_name("a scope with a long name");
    crew.make<Counted>(live);
    const Counted kept{live};
    crew.spawn({.name = "a task with a long name"}, errand, Counted{live}, 2);
    guests.add(kept);
    news.emit(takt::string(40, 'n'));
    orders.push(kept);
    title.set(takt::string(static_cast<std::size_t>(20 + (takt::frame() % 9)), 't'));
    stage.run();
    takt::vector<Task<int>> errands;
    for (int i = 0; i < 3; ++i) errands.push_back(errand(kept, i));
    co_await takt::all(takt::all(std::move(errands)), news, orders.pop(),
                       takt::timeout(1s, legs.claim(0, crew.join())));
  }

  Task<> run() {
    for (;; co_await takt::next_frame()) takt::current_scope().spawn(&Town::work, this);
  }

  int& live;
  takt::Actors<Guest> guests;
  takt::Events<takt::string> news;
  takt::Queue<Counted> orders;
  takt::Signal<takt::string> title;
  takt::Exclusive legs;
  takt::vector<int> numbers;
  takt::Stage<takt::vector<int>> stage{"a stage with a long name", numbers};
};

Task<> nothing() { co_return; }

// Gives whether memory ran out.
bool visit_town(takt::World& world, int& live) {
  bool ran_out = false;
  world.on_fault([&](const takt::Fault& fault) {
    EXPECT_THAT(fault.what(), testing::HasSubstr("memory_limit"));
    ran_out = true;
  });
  takt::Scope scope{world};
  try {
    scope.spawn(&Town::run, &scope.make<Town>(live));
  } catch (const std::bad_alloc&) {
    ran_out = true;
  }
  for (int i = 0; i < 5; ++i) world.step();
  return ran_out;
}

// The arena is filled up to a last stretch, which grows by one grain each time. So every allocation that
// needs new memory is, in its turn, the first to fail.
TEST(Allocation, EachMayFailAndTheWorldStaysWholeAndNothingLeaks) {
  constexpr std::size_t limit = 1U << 17U;
  int failures = 0;
  for (std::size_t room = 0;; room += 16, ++failures) {
    takt::World world{{.memory_limit = limit}};
    const takt::WorldView view{world};
    for (int i = 0; i < 64; ++i) world.spawn(nothing);  // the scheduler keeps the tables that these make
    takt::Allocator<std::byte> ballast{world};
    std::vector<std::byte*> grains;
    while (view.memory().used + room + 16 <= limit) grains.push_back(ballast.allocate(16));
    for (int i = 0; i < 2; ++i) world.step();

    int live = 0;
    const std::size_t before = view.memory().live;
    const bool ran_out = visit_town(world, live);
    ASSERT_EQ(live, 0) << room;
    ASSERT_EQ(view.task_count(), 0U) << room;
    ASSERT_TRUE(view.watches().empty()) << room;
    ASSERT_EQ(view.memory().live, before) << room;
    for (std::byte* grain : grains) ballast.deallocate(grain, 16);
    if (!ran_out) break;
    if (room % 1024 == 0) {
      ASSERT_FALSE(visit_town(world, live)) << room;
    }
  }
  EXPECT_GT(failures, 200);
}

TEST(Allocation, AWarmFrameSnapshotAndRollbackTakeNothingFromTheHeap) {
  int live = 0;
  takt::World world;
  world.track(live);
  world.spawn(&Town::run, &world.make<Town>(live));
  takt::Rollback<int> rollback{{world, [&](const int&) { world.step(); }}};
  const auto play = [&] {
    for (int round = 0; round < 150; ++round) {
      const std::int64_t saved = rollback.save();
      rollback.advance(0);
      rollback.load(saved);
      rollback.advance(0);
      rollback.confirm(saved);
    }
  };
  play();
  const std::size_t before = heap_allocations;
  play();
  EXPECT_EQ(heap_allocations, before);
  EXPECT_GT(live, 5);
}

}  // namespace core::allocation_test
