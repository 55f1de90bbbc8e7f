#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/errors.hpp"
#include "support/leaks.hpp"
#include "takt/detail/heap_watch.hpp"
#include "takt/history.hpp"
#include "takt/net.hpp"
#include "takt/scene.hpp"
#include "takt/simulation.hpp"
#include "takt/takt.hpp"

namespace watch_test {

struct Watch : testing::Test {
  takt::History<int> play(int frames) {
    world.step();
    takt::History<int> history{{world, [this](int) { world.step(); }}};
    while (history.frame() < frames) history.step(0);
    return history;
  }

  takt::detail::HeapWatch watch;
  takt::World world;
  int& sum = world.make<int>();
};

takt::Task<> collector(int until) {
  std::map<std::int64_t, int> items;
  for (;; co_await takt::next_frame())
    if (takt::frame() <= until) items[takt::frame()] = 1;
}

takt::Task<> reader(int& sum, int frames) {
  const std::vector<std::string> words(50, std::string(40, 'x'));
  for (; frames > 0; --frames) {
    sum += words.back().back();
    co_await takt::next_frame();
  }
}

TEST_F(Watch, AGrowingMapIsNamedAndNothingChanges) {
  world.spawn(collector, 1000);
  auto history = play(50);
  EXPECT_ERROR(history.seek(49), "collector', spawned at");
  EXPECT_ERROR(history.seek(3), "takt::map");
  EXPECT_EQ(world.frame(), 50);
  history.step(0);
  EXPECT_EQ(history.frame(), 51);
}

TEST_F(Watch, ARewindGoesAsFarAsTheLastChange) {
  world.spawn(collector, 20);
  auto history = play(100);
  while (history.frame() > 21) history.seek(history.frame() - 1);
  EXPECT_ERROR(history.seek(19), "has changed since then");
  history.seek(100);
}

TEST_F(Watch, AVectorThatNeverChangesRewindsEvenToBeforeItWasFreed) {
  world.spawn(reader, sum, 30);
  world.spawn(reader, sum, 1000);
  auto history = play(60);
  const int at_the_end = sum;
  while (history.frame() > 1) history.seek(history.frame() - 1);
  while (history.frame() < 60) history.step(0);
  EXPECT_EQ(sum, at_the_end);
}

// Both keyframes around the change have the same bytes, so only the frames that run again show it.
TEST_F(Watch, AChangeThatIsUndoneBetweenKeyframesIsFoundOnceARewindStopsInIt) {
  auto& flag = world.make<std::vector<int>>(std::size_t{1});
  world.spawn([&]() -> takt::Task<> {
    for (;; co_await takt::next_frame()) flag[0] = takt::frame() == 11 ? 1 : 0;
  });
  auto history = play(14);
  history.seek(11);
  EXPECT_ERROR(history.seek(10), "has changed");
  history.seek(14);
  EXPECT_EQ(world.frame(), 14);
}

TEST_F(Watch, ScratchMemoryAndALogOutsideAreFine) {
  std::vector<std::vector<int>> log;
  const auto write_log = [&] {
    if (!log.empty()) ++log.back()[0];
    log.emplace_back(8);
  };
  world.spawn([&]() -> takt::Task<> {
    for (;; co_await takt::next_frame()) {
      {
        const std::vector<int> scratch(8);
        if (scratch[0] != 0) co_await takt::next_frame();  // puts `scratch` in the frame
      }
      write_log();
    }
  });
  auto history = play(40);
  while (history.frame() > 1) history.seek(history.frame() - 1);
  EXPECT_EQ(world.frame(), 1);
}

// The joiner taps, so that the listener's guesses are wrong. Gives how often it rolled back.
template <class Scene>
std::int64_t play_over_network() {
  takt::Game game{.name = "heap"};
  game.scenes.add<Scene>("scene");
  takt::net::SimulatedNetwork network{{.latency = takt::Seconds{0.08}}};
  takt::Simulation here{game};
  std::optional<takt::Simulation> there;
  auto listener = takt::net::Session::listen(network.listener(), here, {}, {.last_frame = 60});
  const auto tap = [](std::int64_t frame) {
    takt::Input input;
    input.seats[0].hold(takt::Action::confirm, frame % 9 == 0);
    return input;
  };
  auto joiner = takt::net::Session::join(
      network.join(), [&](std::uint64_t /*seed*/) -> takt::Simulation& { return there.emplace(game); },
      {.input = tap});
  for (const takt::Seconds tick{1.0 / 60}; !listener.closed(); network.advance(tick)) {
    listener.update(tick);
    joiner.update(tick);
  }
  EXPECT_FALSE(listener.ending()->failed());
  return listener.statistics().rollbacks;
}

struct Collecting : takt::Scene<> {
  takt::Task<> run() override { return collector(100); }
};

struct Reading : takt::Scene<> {
  takt::Task<> run() override {
    for (;;) co_await reader(sum, 7);
  }
  int sum = 0;
};

TEST_F(Watch, ANetworkGameStopsBeforeARollbackThatWouldHarmHeapMemory) {
  const MayLeak in_dropped_frames;
  EXPECT_GT(play_over_network<Reading>(), 5);
  EXPECT_ERROR(play_over_network<Collecting>(), "Collecting' holds ordinary heap memory");
}

}  // namespace watch_test
