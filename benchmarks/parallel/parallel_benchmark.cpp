// Moves bullets with a stage, with a plain loop and with a bare tbb::parallel_for, and prints the ratios.

#include <benchmark/benchmark.h>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdio>
#include <map>
#include <string>
#include <takt/stage.hpp>
#include <takt/takt.hpp>
#include <takt/tbb.hpp>
#include <vector>

namespace {

struct Bullet {
  float x, y, vx, vy;
};

struct Point {
  float x, y;
};

struct Field {
  explicit Field(std::size_t count) : bullets(count) {
    for (Bullet& bullet : bullets) bullet = {takt::random(0.F, 960.F), takt::random(0.F, 540.F), 60, 20};
  }

  takt::vector<Bullet> bullets;
  Point target{480, 270};
  std::array<Point, 4> obstacles{{{200, 150}, {760, 150}, {200, 390}, {760, 390}}};
  long hits = 0;
};

struct Hit {
  void apply(Field& field) const { ++field.hits; }
};

// The two kinds of work. Each moves one bullet, and says whether it touches the target.
// Both are always inlined, lest the compiler favour one of the loops around them.

/// Seeks the target and shuns the obstacles, at a limited acceleration and a steady speed.
struct Steer {
  [[gnu::always_inline]] static bool move(const Field& field, Bullet& bullet, float dt) {
    const auto length = [](float x, float y) { return std::sqrt((x * x) + (y * y)) + 1e-3F; };
    const float dx = field.target.x - bullet.x;
    const float dy = field.target.y - bullet.y;
    const float distance = length(dx, dy);
    float ax = (dx * 120 / distance) - bullet.vx;
    float ay = (dy * 120 / distance) - bullet.vy;
    for (const Point& obstacle : field.obstacles) {
      const float gap = length(bullet.x - obstacle.x, bullet.y - obstacle.y);
      const float push = 4000 / (gap * gap);
      ax += (bullet.x - obstacle.x) * push;
      ay += (bullet.y - obstacle.y) * push;
    }
    const float gain = dt * std::min(1.F, 90 / length(ax, ay));
    const float vx = bullet.vx + (ax * gain);
    const float vy = bullet.vy + (ay * gain);
    const float scale = 120 / length(vx, vy);
    bullet = {bullet.x + (vx * scale * dt), bullet.y + (vy * scale * dt), vx * scale, vy * scale};
    return distance < 8;
  }
};

/// Next to no arithmetic, so that what a stage adds shows at its worst.
struct Drift {
  [[gnu::always_inline]] static bool move(const Field& field, Bullet& bullet, float dt) {
    bullet.x += bullet.vx * dt;
    bullet.y += bullet.vy * dt;
    return std::abs(field.target.x - bullet.x) + std::abs(field.target.y - bullet.y) < 8;
  }
};

constexpr float frame_time = 1.F / 60;

// Like a stage, this notes each hit, and acts on them afterwards.
template <class Work>
long move_range(Field& field, std::size_t begin, std::size_t end) {
  thread_local std::vector<Hit> reused;
  std::vector<Hit>& hits = reused;
  hits.clear();
  for (std::size_t i = begin; i < end; ++i)
    if (Work::move(field, field.bullets[i], frame_time)) hits.push_back({});
  return std::ssize(hits);
}

template <class Work>
void plain_loop(benchmark::State& state, std::size_t count, int /*threads*/) {
  takt::World world;
  auto& field = world.make<Field>(count);
  while (state.KeepRunning()) benchmark::DoNotOptimize(field.hits += move_range<Work>(field, 0, count));
}

// This only counts the hits. With no branch, a compiler can vectorise it.
template <class Work>
void counting_loop(benchmark::State& state, std::size_t count, int /*threads*/) {
  takt::World world;
  auto& field = world.make<Field>(count);
  while (state.KeepRunning()) {
    long hits = 0;
    for (Bullet& bullet : field.bullets) hits += Work::move(field, bullet, frame_time);
    benchmark::DoNotOptimize(hits);
  }
}

template <class Work>
void bare_tbb(benchmark::State& state, std::size_t count, int threads) {
  takt::World world;
  auto& field = world.make<Field>(count);
  std::atomic<long> hits = 0;
  const auto frame = [&] {
    tbb::parallel_for(tbb::blocked_range<std::size_t>{0, count}, [&](const auto& range) {
      hits += move_range<Work>(field, range.begin(), range.end());
    });
  };
  tbb::task_arena arena{threads};
  arena.execute(frame);
  while (state.KeepRunning()) arena.execute(frame);
}

template <class Work>
void staged(benchmark::State& state, std::size_t count, int threads) {
  const auto executor = takt::make_tbb_executor(threads);
  takt::World world{{.executor = executor.get()}};
  auto& stage = world.make<takt::Stage<Field>>("bullets", world.make<Field>(count));
  stage.add_update(
      "move", &Field::bullets,
      [](const Field& field, Bullet& bullet, takt::Tick& tick, takt::ActionBuffer<Hit>& actions) {
        if (Work::move(field, bullet, static_cast<float>(tick.dt()))) actions.push(Hit{});
      });
  stage.start(takt::Phase::physics);
  world.step();
  while (state.KeepRunning()) world.step();
}

constexpr std::array<std::size_t, 3> sizes{20'000, 200'000, 2'000'000};

std::string name_of(const std::string& work, std::size_t count, const std::string& way) {
  return work + "/" + std::to_string(count) + "/" + way;
}

template <class Work>
void add_cases(const std::string& work) {
  for (const std::size_t count : sizes) {
    const auto add = [&](const char* way, auto* fn, int threads) {
      benchmark::RegisterBenchmark(name_of(work, count, way).c_str(), fn, count, threads)
          ->Iterations(static_cast<benchmark::IterationCount>(2'000'000 / count))
          ->Repetitions(count > 200'000 ? 5 : 20)
          ->UseRealTime();
    };
    add("loop", plain_loop<Work>, 1);
    add("counting", counting_loop<Work>, 1);
    add("stage1", staged<Work>, 1);
    add("stage2", staged<Work>, 2);
    add("tbb2", bare_tbb<Work>, 2);
  }
}

/// Keeps the best repetition of each case, since whatever else the machine does only adds time.
class Ratios final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      double& best = best_.try_emplace(run.run_name.function_name, HUGE_VAL).first->second;
      best = std::min(best, run.GetAdjustedRealTime());
    }
  }

  void Finalize() override {
    std::puts(
        "| Work | Bullets | Stage, ns a bullet | Stage / loop | Stage / counting loop | 1 thread / 2 | Stage "
        "/ bare TBB, 2 threads |");
    std::puts("|---|---|---|---|---|---|---|");
    for (const char* work : {"steer", "drift"}) {
      for (const std::size_t count : sizes) {
        const auto ns = [&](const char* way) {
          return best_[name_of(work, count, way)] / static_cast<double>(count);
        };
        if (ns("loop") == 0) continue;  // filtered out
        std::printf("| %s | %zu | %.1f | %.2f | %.2f | %.2f | %.2f |\n", work, count, ns("stage1"),
                    ns("stage1") / ns("loop"), ns("stage1") / ns("counting"), ns("stage1") / ns("stage2"),
                    ns("stage2") / ns("tbb2"));
      }
    }
  }

 private:
  std::map<std::string, double> best_;
};

}  // namespace

int main(int argc, char** argv) {
  // Interleaved, so that a slow spell of the machine does not fall on one case.
  std::string interleave = "--benchmark_enable_random_interleaving";
  std::vector<char*> arguments{argv, argv + argc};
  arguments.push_back(interleave.data());
  int count = argc + 1;
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 1;

  add_cases<Steer>("steer");
  add_cases<Drift>("drift");
  Ratios ratios;
  benchmark::RunSpecifiedBenchmarks(&ratios);
}
