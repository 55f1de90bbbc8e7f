// What a loop may and may not put into the world's objects.

#include <gtest/gtest.h>

#include <array>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "heap/heap.hpp"
#include "support/errors.hpp"
#include "takt/gameplay.hpp"

namespace heap_test {

struct Desk {
  std::vector<int> orders;
  std::string note;
  std::deque<int> line;
  std::list<int> chain;
  std::map<int, int> prices;
  std::unordered_map<int, int> stock;
  std::vector<std::string> shelves = std::vector<std::string>(2);
};

TEST_F(Heap, AContainerThatTheLoopHasFilledIsRefusedUntilItIsEmptied) {
  const std::vector<std::function<void(Desk&)>> mistakes{
      [](Desk& desk) { desk.orders.push_back(1); },   [](Desk& desk) { desk.note = long_text; },
      [](Desk& desk) { desk.line.resize(200); },      [](Desk& desk) { desk.chain.resize(3); },
      [](Desk& desk) { desk.prices[1] = 2; },         [](Desk& desk) { desk.stock[1] = 2; },
      [](Desk& desk) { desk.shelves[1] = long_text; }};
  auto& desk = world.make<Desk>();
  const takt::Snapshot before = world.snapshot();
  for (const auto& mistake : mistakes) {
    mistake(desk);
    EXPECT_ERROR(static_cast<void>(world.snapshot()), "has filled a standard container in");
    EXPECT_ERROR(world.restore(before), "Desk");
    world.spawn([&]() -> Task<> {
      std::destroy_at(&desk);
      std::construct_at(&desk);
      co_return;
    });
    world.step();
    world.restore(before);
  }
}

TEST_F(Heap, TheWorldMayPointToOrdinaryMemoryAndBePointedBackTo) {
  struct Viewer;
  struct Window {
    Viewer* viewer;
    std::array<int, 16> pixels{};
  };
  struct Viewer {
    Window* window = nullptr;
    std::span<const int> tiles;
    std::string_view title;
    takt::vector<int> own;
    std::vector<int> constant{};
  };
  auto& viewer = world.make<Viewer>();
  const auto window = std::make_unique<Window>(Window{&viewer});
  const std::vector<int> tiles(9);
  const std::string title = long_text + '!';
  viewer = {window.get(), tiles, title, takt::vector<int>(9)};
  {
    const takt::Outside outside;
    viewer.constant = tiles;
  }
  each_frame([&] { viewer.own.push_back(1); });
  EXPECT_EQ(twice(3, [&] { return viewer.own.size(); }), 12U);
}

TEST(HeapOfAGame, ItsSharedStateIsSearchedOnceTheLoopHasIt) {
  struct Office : takt::Scene<Desk> {};
  takt::Simulation simulation{{.name = "office", .scenes = takt::SceneList{}.add<Office>("office")}};
  simulation.shared<Desk>().orders.push_back(1);
  EXPECT_ERROR(simulation.world().check_heap(), "takt::Queue");
}

TEST_F(Heap, AContainerInAPoolOrAnActorIsRefusedUntilThatIsRemoved) {
  struct Office {
    takt::Scope wing;
    takt::Pool<Desk> desks{takt::RandomStream{1}};
    takt::Actors<Desk> clerks;
  };
  auto& office = world.make<Office>();
  takt::Handle<Desk> desk;
  takt::Handle<Desk> clerk;
  world.spawn([&]() -> Task<> {
    desk = office.desks.add();
    clerk = office.clerks.add();
    co_return;
  });
  world.step();
  const takt::Snapshot before = world.snapshot();

  office.desks.get(desk)->orders.push_back(1);
  EXPECT_ERROR(static_cast<void>(world.snapshot()), "has filled a standard container in a heap_test::Desk");
  office.desks.remove(desk);
  world.step();
  world.restore(before);

  office.clerks.get(clerk)->note = long_text;
  EXPECT_ERROR(world.restore(before), "has filled a standard container in a heap_test::Desk");
  office.clerks.remove(clerk);
  world.step();
  world.restore(before);
}

struct Armoury {
  std::unique_ptr<int> sword;
  std::shared_ptr<int> shield;
  std::function<std::size_t()> spell;
};

TEST(HeapOfALoop, ASnapshotWhoseSmartPointerLogicHasFreedSinceIsRefused) {
  const std::vector<std::function<void(Armoury&)>> mistakes{
      [](Armoury& armoury) { armoury.sword = std::make_unique<int>(); },
      [](Armoury& armoury) { armoury.shield = std::make_shared<int>(); },
      [](Armoury& armoury) { armoury.spell = [runes = std::array<int, 20>{}] { return runes.size(); }; }};
  for (const auto& mistake : mistakes) {
    takt::World world;
    auto& armoury = world.make<Armoury>();
    const takt::Snapshot before = world.snapshot();
    mistake(armoury);
    const takt::Snapshot armed = world.snapshot();
    world.restore(armed);
    world.spawn({.name = "thief"}, [&]() -> Task<> {
      armoury = {};
      co_return;
    });
    world.step();
    EXPECT_ERROR(world.restore(armed), "thief");
    EXPECT_ERROR(world.restore(armed), "has set a smart pointer or a std::function");
    world.restore(world.snapshot());
    world.restore(before);
    EXPECT_EQ(world.frame(), 0);
  }
}

TEST_F(Heap, LogicMayFreeOrdinaryMemoryThatTheWorldHasNotPointedTo) {
  struct Listener {
    std::span<const int> events;
    std::vector<int> heard;
  };
  auto& listener = world.make<Listener>();
  std::vector<int> letter;
  each_frame([&letter] { letter = std::vector<int>{}; });
  for (int frame = 0; frame < 20; ++frame) {
    takt::Snapshot start;
    {
      const std::vector<int> polled(4);
      listener.events = polled;
      world.snapshot(start);
    }
    letter.resize(4);  // where `polled` was, as a rule
    world.step();
    world.restore(start);
    EXPECT_EQ(world.frame(), 0);
  }
}

}  // namespace heap_test
