#include <cstring>
#include <takt/rollback.hpp>
#include <takt/takt.hpp>
#include <vector>

#include "workloads.hpp"

// Snapshots beside copying as many bytes, and a rollback as a networked game does it.

namespace rewinding {
namespace {

using namespace workloads;

takt::Task<> wander(Count& sum) {
  for (int x = 0;; co_await takt::next_frame()) sum += x += takt::random(-1, 1);
}

struct Game {
  explicit Game(Count tasks) {
    world.watch("sum", sum);
    for (Count i = 0; i < tasks; ++i) world.spawn(wander, sum);
    world.step();
  }

  takt::World world;
  Count& sum = world.make<Count>();
};

void snapshot_and_restore(benchmark::State& state, Count tasks) {
  Game game{tasks};
  const std::uint64_t checksum = game.world.checksum();
  takt::Snapshot saved = game.world.snapshot();
  for ([[maybe_unused]] auto round : state) {
    game.world.snapshot(saved);
    game.world.restore(saved);
  }
  if (game.world.checksum() != checksum) state.SkipWithError("wrong result");
}

void copy_twice(benchmark::State& state, Count tasks) {
  std::vector<char> here(Game{tasks}.world.snapshot().size(), 1);
  std::vector<char> there = here;
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(std::memcpy(there.data(), here.data(), here.size()));
    benchmark::DoNotOptimize(std::memcpy(here.data(), there.data(), here.size()));
  }
}

// One load, then eight frames that are each run and saved.
void roll_back(benchmark::State& state, Count tasks) {
  Game game{tasks};
  takt::Rollback<int> rollback{{game.world, [&](const int&) { game.world.step(); }}};
  const std::int64_t start = rollback.save();
  const auto run_again = [&] {
    rollback.load(start);
    for (int i = 0; i < 8; ++i) {
      rollback.advance(0);
      rollback.save();
    }
    return rollback.checksum(start + 8);
  };
  const std::uint64_t checksum = run_again();
  for ([[maybe_unused]] auto round : state)
    if (run_again() != checksum) state.SkipWithError("wrong result");
}

bool enter_sizes(const char* name, const char* contender, void (*run)(benchmark::State&, Count)) {
  for (const Count tasks : {1'000, 10'000, 100'000})
    benchmark::RegisterBenchmark(title(name, contender, tasks).c_str(), run, tasks)
        ->Iterations(1 + (300'000 / tasks))
        ->Unit(benchmark::kMicrosecond);
  return true;
}

[[maybe_unused]] const bool entered = enter_sizes("snapshot", "takt", snapshot_and_restore) &&
                                      enter_sizes("snapshot", "copy", copy_twice) &&
                                      enter_sizes("rollback", "takt", roll_back);

}  // namespace
}  // namespace rewinding
