#include <algorithm>
#include <chrono>
#include <cstddef>
#include <limits>
#include <numeric>
#include <takt/takt.hpp>
#include <vector>

#include "workloads.hpp"

// The worst frame beside the mean, in runs that provoke the scheduler's housekeeping. A run is repeated and
// each frame keeps its least time. That takes out the machine's hitches, and leaves Takt's, which repeat.

namespace hitches {
namespace {

using namespace workloads;

constexpr Count crowd = 100'000;

takt::Task<> doze(Count& count, Count frames) {
  for (;;) {
    co_await takt::wait_frames(frames);
    ++count;
  }
}

struct Game {
  Count count = 0;
  takt::World world;
};

/// Sleepers whose waits are longer than a turn of the timer wheel, for three turns.
struct Wheel : Game {
  static constexpr Count frames = 3100;
  static Count length(Count index) { return 1500 + (index * 7919 % 20'000); }

  Wheel() {
    for (Count i = 0; i < crowd; ++i) world.spawn(doze, count, length(i));
  }
  void step() { world.step(); }
  [[nodiscard]] bool right() const {
    Count wakes = 0;
    for (Count i = 0; i < crowd; ++i) wakes += frames / length(i);
    return count == wakes;
  }
};

/// Sleepers, of which each frame replaces 500 at random, so that the order is compacted again and again.
struct Turnover : Game {
  static constexpr Count frames = 500;

  Turnover() {
    for (Count i = 0; i < crowd; ++i) tasks.push_back(world.spawn(doze, count, period(i)));
    for (int i = 0; i < 200; ++i) step();  // until the arena has stopped growing
  }
  void step() {
    for (int i = 0; i < 500; ++i) {
      const Count victim = dice.roll(crowd);
      takt::TaskHandle& task = tasks[static_cast<std::size_t>(victim)];
      task.cancel();
      task = world.spawn(doze, count, period(victim));
    }
    world.step();
  }
  [[nodiscard]] bool right() { return count > 0 && world.scope().size() == crowd; }

  std::vector<takt::TaskHandle> tasks;
  Dice dice;
};

template <class Scenario>
void measure(benchmark::State& state) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> least(Scenario::frames, std::numeric_limits<double>::max());
  for ([[maybe_unused]] auto run : state) {
    Scenario game;
    game.world.step();  // in which all tasks start
    for (double& time : least) {
      const auto start = Clock::now();
      game.step();
      time = std::min(time, std::chrono::duration<double, std::micro>{Clock::now() - start}.count());
    }
    if (!game.right()) state.SkipWithError("wrong result");
  }
  state.counters["mean"] = std::reduce(least.begin(), least.end()) / Scenario::frames;
  state.counters["worst"] = std::ranges::max(least);
}

bool enter_scenario(const char* name, void (*run)(benchmark::State&)) {
  benchmark::RegisterBenchmark(title(name, "takt", crowd).c_str(), run)->Iterations(5)->Repetitions(1);
  return true;
}

[[maybe_unused]] const bool entered =
    enter_scenario("wheel", measure<Wheel>) && enter_scenario("turnover", measure<Turnover>);

}  // namespace
}  // namespace hitches
