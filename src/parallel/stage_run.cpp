#include "parallel/stage_run.hpp"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "base/exceptions.hpp"
#include "takt/detail/base/mix.hpp"
#include "takt/detail/scopes/frozen.hpp"
#include "takt/detail/tasks/running.hpp"
#include "takt/detail/world/span.hpp"
#include "takt/executor.hpp"
#include "takt/time.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

// Many chunks let threads even out their loads, and bounded ones stay in the cache. No result depends on it.
std::size_t chunk_size(std::size_t items) { return std::clamp<std::size_t>(items / 64, 1, 4096); }

// Below this, copying costs less than waking the threads.
constexpr std::size_t bytes_worth_sharing = std::size_t{128} * 1024;

template <class Fn>
void share_out(Executor* executor, std::size_t count, Fn fn) {
  struct Each final : Executor::Jobs {
    explicit Each(Fn& action) : fn(&action) {}
    void run(std::size_t index) const noexcept override { (*fn)(index); }

    Fn* fn;
  };

  if (executor && count > 1) {
    const Bookkeeping not_the_games;
    executor->run(count, Each{fn});
  } else {
    for (std::size_t index = 0; index < count; ++index) fn(index);
  }
}

}  // namespace

StageRun::StageRun(StageCore& stage)
    : stage_(stage),
      scope_(stage.node()),
      runtime_(*scope_.runtime),
      spares_(runtime_.layers.get<SpareWorkspaces>()) {
  stage.check_idle("Running a stage");
  if (!stage.sorted_) stage.sort();

  if (!spares_.all.empty()) {
    workspace_ = std::move(spares_.all.back());
    spares_.all.pop_back();
  }
  stage.running_ = true;
}

StageRun::~StageRun() {
  stage_.running_ = false;
  for (const auto& job : jobs()) job->exception = nullptr;
  const Bookkeeping not_the_games;
  spares_.all.push_back(std::move(workspace_));
}

std::vector<Failure> StageRun::run() {
  const Context context{scope_, "an action of a Stage"};
  const TraceSpan span{runtime_, stage_.name_};
  {
    const Frozen frozen{scope_};
    plan();
    check_updates_apart();
    work(frozen);
  }
  if (failures_.empty()) {
    const TraceSpan applying{runtime_, "apply"};
    write_back();
    apply();
    check_leftovers(context.ordinary_blocks);
  }
  return std::move(failures_);
}

void StageRun::plan() {
  const Bookkeeping not_the_games;
  const std::uint64_t run_seed = split_mix(scope_.random);
  const std::int64_t now = takt::frame();
  const double dt = takt::dt();
  workspace_.updates.clear();

  for (System* system : stage_.systems_) {
    const Extent extent = system->measure();
    if (!extent.updated.empty()) workspace_.updates.push_back({extent.updated, system});
    std::uint64_t stream = run_seed + system->number_;
    const std::uint64_t seed = split_mix(stream);

    const std::size_t chunk = chunk_size(extent.count);
    for (std::size_t begin = 0; begin < extent.count; begin += chunk) {
      if (job_count_ == workspace_.jobs.size()) workspace_.jobs.push_back(std::make_unique<Job>());
      Job& job = *workspace_.jobs[job_count_++];
      job.system = system;
      job.begin = begin;
      job.end = std::min(begin + chunk, extent.count);
      job.ticks = {now, dt, seed};
      job.actions.clear();
      job.items.clear();
    }
  }
}

void StageRun::check_updates_apart() {
  using Update = Workspace::Update;
  auto& updates = workspace_.updates;
  std::ranges::sort(updates, {}, [](const Update& update) { return update.bytes.data(); });
  const auto clash = std::ranges::adjacent_find(updates, [](const Update& low, const Update& high) {
    return std::less{}(high.bytes.data(), low.bytes.data() + low.bytes.size());
  });
  if (clash == updates.end()) return;

  const auto [first, second] = std::ranges::minmax({clash[0].system, clash[1].system}, {}, &System::number_);
  fail("Systems '" + std::string{first->name()} + "' and '" + std::string{second->name()} + "' of stage '" +
       std::string{stage_.name_} +
       "' update the same items, so one would undo the other. Join them, or put them in two stages.");
}

void StageRun::work(const Frozen& frozen) {
  share_out(runtime_.executor, job_count_, [&](std::size_t index) noexcept {
    Job& job = *jobs()[index];
    const auto inside = frozen.enter();
    const TraceSpan span{runtime_, job.system->name()};
    attempt([&] { job.system->work(job); }, [&] { job.exception = std::current_exception(); });
    job.ordinary_blocks = inside.ordinary_blocks;
  });

  // Every job has run, so a system's first failure is that of its first item to throw, on any threads.
  const System* reported = nullptr;
  for (const auto& job : jobs())
    if (job->exception && std::exchange(reported, job->system) != job->system) note_failure(*job, "");
}

void StageRun::write_back() {
  std::size_t bytes = 0;
  for (const auto& job : jobs()) bytes += job->items.size();
  // Last first, since the latest copies and their items are the ones that are still in the cache.
  share_out(bytes < bytes_worth_sharing ? nullptr : runtime_.executor, job_count_,
            [&](std::size_t index) noexcept {
              const Job& job = *jobs()[job_count_ - 1 - index];
              job.system->write_back(job);
            });
}

void StageRun::apply() {
  for (const auto& job : jobs()) {
    if (job->actions.size() == 0) continue;
    attempt([&] { job->system->apply(*job, stage_.tally); },
            [&] { job->exception = std::current_exception(); });
    if (job->exception) return note_failure(*job, "one of its actions threw: ");
  }
}

// Systems cannot take from the arena, so what they keep does not rewind. An action may still free it.
void StageRun::check_leftovers(int of_actions) {
  int left = of_actions;
  for (const auto& job : jobs()) left += job->ordinary_blocks;
  if (left <= 0 || runtime_.heap.mode() != WorldHeap::Mode::rewinds || !runtime_.heap.spoiled.empty()) return;
  const Bookkeeping not_the_games;
  const System& system =
      *(*std::ranges::max_element(jobs(), {}, [](const auto& job) { return job->ordinary_blocks; }))->system;
  runtime_.heap.spoiled =
      "the system '" + std::string{system.name()} + "', added at " + system.site_.file_name() + ":" +
      std::to_string(system.site_.line()) +
      ", has allocated memory and kept it, and that does not rewind. Let an action allocate what "
      "the world keeps. Before code that fills a scratch buffer or a cache, put `const takt::Outside "
      "outside;`.";
}

void StageRun::note_failure(const Job& job, const char* prefix) {
  const Bookkeeping not_the_games;
  const std::string name = std::string{stage_.name_} + "/" + std::string{job.system->name()};
  failures_.push_back(failure_of(runtime_, job.exception, name, job.system->site_));
  failures_.back().message.insert(0, prefix);
}

}  // namespace takt::detail
