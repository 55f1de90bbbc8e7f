#include <cstddef>
#include <takt/takt.hpp>
#include <vector>

#include "workloads.hpp"

// Spawning, waking and cancelling, each for all tasks of worlds of three sizes.

namespace scaling {
namespace {

using namespace workloads;

takt::Task<> listen(Count& count, const takt::Pulse& pulse) {
  for (;;) {
    co_await pulse;
    ++count;
  }
}

struct Crowd {
  explicit Crowd(Count n) : tasks(static_cast<std::size_t>(n)) {}

  void spawn() {
    for (auto& task : tasks) task = world.spawn(listen, count, pulse);
    world.step();
  }
  void wake() {
    pulse.emit();
    world.step();
  }
  void cancel() {
    for (const auto& task : tasks) task.cancel();
    world.step();
  }

  Count count = 0;
  takt::World world;
  takt::Pulse& pulse = world.make<takt::Pulse>();
  std::vector<takt::TaskHandle> tasks;
};

// Each round does all three, and times one. The first round is not timed, as it takes memory from the system.
template <void (Crowd::*timed)()>
void measure(benchmark::State& state, Count tasks) {
  Crowd crowd{tasks};
  const auto parts = {&Crowd::spawn, &Crowd::wake, &Crowd::cancel};
  for (const auto part : parts) (crowd.*part)();
  for ([[maybe_unused]] auto round : state) {
    for (const auto part : parts) {
      if (part != timed) state.PauseTiming();
      (crowd.*part)();
      if (part != timed) state.ResumeTiming();
    }
  }
  if (crowd.count != tasks * (state.iterations() + 1) || crowd.world.scope().size() != 0)
    state.SkipWithError("wrong result");
}

bool enter_sizes(const char* name, void (*run)(benchmark::State&, Count)) {
  for (const Count tasks : {10'000, 100'000, 1'000'000}) {
    benchmark::RegisterBenchmark(title(name, "takt", tasks).c_str(), run, tasks)
        ->Iterations(1 + (200'000 / tasks))
        ->Unit(benchmark::kMicrosecond);
  }
  return true;
}

[[maybe_unused]] const bool entered = enter_sizes("spawn", measure<&Crowd::spawn>) &&
                                      enter_sizes("wake", measure<&Crowd::wake>) &&
                                      enter_sizes("cancel", measure<&Crowd::cancel>);

}  // namespace
}  // namespace scaling
