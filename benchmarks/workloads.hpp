#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <memory>
#include <string>

#include "dice.hpp"

// What each workload does, apart from who runs it. A contender is a class with a constructor that takes the
// number of tasks, `step()`, and `result()`, which is checked after the timing.

namespace workloads {

struct Workload {
  const char* name;
  Count tasks;
  Count warm_frames;
  Count timed_frames;
  Count (*expected)(Count tasks, Count frames);

  /// The same amount of work, spread over another number of tasks.
  [[nodiscard]] constexpr Workload with(Count count) const {
    return {name, count, warm_frames, timed_frames * tasks / count, expected};
  }
};

/// How long sleeper `index` sleeps each time: 60 to 600 frames.
constexpr Count period(Count index) { return 60 + (index * 7919 % 541); }

/// Each task counts once a frame.
inline constexpr Workload running{"running", 100'000, 3, 40,
                                  [](Count tasks, Count frames) { return tasks * frames; }};

/// The same, eight calls deep.
inline constexpr Workload nested{"nested", 10'000, 3, 300, running.expected};
inline constexpr int nesting = 8;

/// Each task sleeps for its period, counts, and sleeps again.
inline constexpr Workload sleeping{"sleeping", 100'000, 601, 300, [](Count tasks, Count frames) {
                                     Count wakes = 0;
                                     for (Count i = 0; i < tasks; ++i) wakes += (frames - 1) / period(i);
                                     return wakes;
                                   }};

/// Each task tests a false flag once a frame. `result()` sets it, and counts the tasks that then go on.
inline constexpr Workload polling{"polling", 100'000, 3, 40, [](Count tasks, Count) { return tasks; }};

/// The same with a pulse that does not come.
inline constexpr Workload listening{"listening", 100'000, 3, 3000, polling.expected};

/// Each task races a wait of 3 frames against one of 100, and counts the wins of the first.
inline constexpr Workload racing{"racing", 10'000, 4, 90,
                                 [](Count tasks, Count frames) { return tasks * ((frames - 1) / 3); }};

/// Each frame spawns the tasks anew. Each waits one frame, counts and ends.
inline constexpr Workload spawning{"spawning", 10'000, 8, 30,
                                   [](Count tasks, Count frames) { return tasks * (frames - 1); }};

/// The same as `running`, after a million times cancelling a random task and spawning another.
inline constexpr Workload aged{"aged", 100'000, 3, 40, running.expected};
inline constexpr Count aging_frames = 100;
inline constexpr Count replaced_each_frame = 10'000;

inline std::string title(const char* workload, const char* contender, Count tasks) {
  return std::string{workload} + '/' + contender + '/' + std::to_string(tasks);
}

/// Registers a benchmark whose iteration is one frame.
template <class Contender>
bool enter(const char* contender, Workload workload) {
  const auto run = [workload](benchmark::State& state) {
    const auto game = std::make_unique<Contender>(workload.tasks);
    for (Count i = 0; i < workload.warm_frames; ++i) game->step();
    for ([[maybe_unused]] auto frame : state) {
      game->step();
      benchmark::ClobberMemory();
    }
    if constexpr (requires { game->bytes(); })
      state.counters["bytes"] = static_cast<double>(game->bytes()) / static_cast<double>(workload.tasks);
    if (game->result() != workload.expected(workload.tasks, workload.warm_frames + workload.timed_frames))
      state.SkipWithError("wrong result");
  };
  benchmark::RegisterBenchmark(title(workload.name, contender, workload.tasks).c_str(), run)
      ->Iterations(workload.timed_frames)
      ->Unit(benchmark::kMicrosecond);
  return true;
}

}  // namespace workloads
