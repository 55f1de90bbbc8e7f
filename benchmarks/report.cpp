// Runs all cases in a shuffled order, several times each, and prints their ratios as the tables of
// docs/performance.md.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "workloads.hpp"

namespace report {
namespace {

using workloads::Count;
using workloads::title;

constexpr std::array<Count, 3> sizes{10'000, 100'000, 1'000'000};

struct Row {
  const char* words;
  const workloads::Workload& workload;
  const char* unit;  // the bare workload that it is divided by
  double goal;
  double frames = 1;  // that one unit of its work lasts
};

class Tables final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      const std::string& name = run.run_name.function_name;
      if (run.error_occurred) std::fprintf(stderr, "%s: %s\n", name.c_str(), run.error_message.c_str());
      failed |= run.error_occurred;
      if (run.run_type != Run::RT_Iteration) continue;
      samples_[name].push_back(run.GetAdjustedRealTime());
      for (const auto& [counter, value] : run.counters)
        samples_[std::string{name}.append("/").append(counter)].push_back(value);
    }
  }

  void Finalize() override {
    print_ratios();
    print_growth();
    print_hitches();
    print_rewinding();
  }

  bool failed = false;

 private:
  // The median, in microseconds. NaN for a case that did not run.
  double of(const char* workload, const char* contender, Count tasks, const std::string& counter = "") const {
    const auto found = samples_.find(title(workload, contender, tasks) + counter);
    if (found == samples_.end()) return std::nan("");
    std::vector<double> samples = found->second;
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
  }

  static void cell(double value) {
    std::isnan(value) ? std::printf(" |") : std::printf(value < 100 ? " %.3g |" : " %.0f |", value);
  }

  void print_ratios() const {
    using namespace workloads;
    std::puts(
        "| Times the bare loop | Goal | Takt | Switch | Boost.Context | LuaJIT |\n|---|---|---|---|---|---|");
    for (const Row& row : {Row{"100,000 running", running, "running", 1.5},
                           {"100,000 sleeping", sleeping, "running", 0.1},
                           {"10,000 at call depth 8", nested, "running", 2.5},
                           {"100,000 in `until`", polling, "running", 1.5},
                           {"100,000 awaiting a pulse", listening, "running", 0.02},
                           {"one `any`, among 10,000", racing, "running", 30, 3},
                           {"spawn, wait, end", spawning, "spawning", 1.5},
                           {"100,000 running, aged", aged, "aged", 1.5}}) {
      std::printf("| %s | %g |", row.words, row.goal);
      for (const char* contender : {"takt", "switch", "boost", "luajit"})
        cell(row.frames * of(row.workload.name, contender, row.workload.tasks) /
             of(row.unit, "bare", row.workload.tasks));
      std::puts("");
    }
    std::printf("\nArena bytes per simple task: %.0f (goal 160)\n", of("running", "takt", 100'000, "/bytes"));
    std::printf("Arena bytes per actor with one task: %.0f (goal 400)\n",
                of("running", "actors", 100'000, "/bytes"));
    std::printf("10,000 guards: %.0f us a frame, %.2f times the state machine\n",
                of("guards", "takt", 10'000), of("guards", "takt", 10'000) / of("guards", "switch", 10'000));
    std::printf("Eight frames of them: %.0f us plain, %.0f us as a rollback, and %.0f us as a sparse one\n",
                of("eight frames", "plain", 10'000), of("eight frames", "rollback", 10'000),
                of("eight frames", "sparse", 10'000));
    std::printf("Arena bytes per guard: %.0f\n", of("guards", "takt", 10'000, "/bytes"));
  }

  void print_growth() const {
    std::puts("\n| Nanoseconds a task | 10,000 | 100,000 | 1,000,000 |\n|---|---|---|---|");
    for (const auto& [workload, contender] : {std::pair{"running", "bare"},
                                              {"running", "takt"},
                                              {"spawn", "takt"},
                                              {"wake", "takt"},
                                              {"cancel", "takt"}}) {
      std::printf("| %s, %s |", workload, contender);
      for (const Count tasks : sizes)
        cell(1000 * of(workload, contender, tasks) / static_cast<double>(tasks));
      std::puts("");
    }
  }

  void print_hitches() const {
    std::puts("\n| 100,000 sleepers, times the bare loop | Mean frame | Worst frame |\n|---|---|---|");
    for (const char* scenario : {"wheel", "turnover"}) {
      std::printf("| %s |", scenario);
      for (const char* counter : {"/mean", "/worst"})
        cell(of(scenario, "takt", 100'000, counter) / of("running", "bare", 100'000));
      std::puts("");
    }
  }

  void print_rewinding() const {
    std::puts(
        "\n| Busy tasks | Snapshot and restore, us | Times copying the bytes | 8-frame rollback, us "
        "|\n|---|---|---|---|");
    for (const Count tasks : {1'000, 10'000, 100'000}) {
      std::printf("| %s |", std::to_string(tasks).c_str());
      cell(of("snapshot", "takt", tasks));
      cell(of("snapshot", "takt", tasks) / of("snapshot", "copy", tasks));
      cell(of("rollback", "takt", tasks));
      std::puts("");
    }
  }

  std::map<std::string, std::vector<double>> samples_;
};

}  // namespace
}  // namespace report

int main(int argc, char** argv) {
  std::array<std::string, 2> defaults{"--benchmark_enable_random_interleaving", "--benchmark_repetitions=9"};
  std::vector<char*> arguments{argv[0], defaults[0].data(), defaults[1].data()};
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  int count = argc + 2;
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;
  report::Tables tables;
  benchmark::RunSpecifiedBenchmarks(&tables);
  return tables.failed ? 1 : 0;
}
