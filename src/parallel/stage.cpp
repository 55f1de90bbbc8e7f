#include "takt/stage.hpp"

#include <algorithm>
#include <queue>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/exceptions.hpp"
#include "parallel/stage_run.hpp"
#include "takt/detail/base/text.hpp"
#include "takt/scope.hpp"
#include "takt/waits.hpp"
#include "tasks/runtime.hpp"

namespace takt {

System& System::before(System& later) {
  stage_->order(*this, later);
  return *this;
}

System& System::after(System& earlier) {
  stage_->order(earlier, *this);
  return *this;
}

namespace detail {
namespace {

Scope* scope_for_stage(const StageCore* stage) {
  if (!current_context || !current_context->runtime->arena.contains(stage)) {
    fail(
        "A Stage must lie in its world. Make it with make<takt::Stage<State>>(name, state), as a member of "
        "something made, or as a local of a task.");
  }
  check_writable(*current_context->runtime, "Making a stage");
  return &scope_at(scope_of(*current_context));
}

// Hands failures to the world as they are, so that the frame's Fault names the systems and not this task.
Task<> run_each_frame(StageCore& stage, Runtime& runtime) {
  for (;;) {
    if (std::vector<Failure> failures = StageRun{stage}.run(); !failures.empty()) {
      for (Failure& failure : failures) runtime.failures.add(std::move(failure));
      co_return;
    }
    co_await next_frame();
  }
}

}  // namespace

StageCore::StageCore(std::string_view name) : Member(scope_for_stage(this)), name_(name) {}

StageCore::~StageCore() {  // NOLINT(bugprone-exception-escape): only on the way to `fatal`
  if (running_) {
    fatal("Stage " + in_quotes(name_) +
          " was destroyed by one of its own actions. Have the action emit a signal, and a task destroy it.");
  }
  task_.cancel();
}

void StageCore::check_idle(const char* action) const {
  check_writable(*node().runtime, action);
  if (running_) {
    fail(std::string{action} + " is not allowed in an action of that same stage, " + in_quotes(name_) +
         ". Do it after run() returns.");
  }
}

System& StageCore::adopt(System& system, Owned<> owned, std::string_view name,
                         const std::source_location& site) {
  system.stage_ = this;
  system.number_ = systems_.size();
  system.name_ = name;
  system.site_ = site;
  owned_.push_back(std::move(owned));
  systems_.push_back(&system);
  return system;
}

void StageCore::order(System& earlier, System& later) {
  check_idle("Ordering systems");
  if (earlier.stage_ != later.stage_) {
    fail("Systems " + in_quotes(earlier.name_) + " and " + in_quotes(later.name_) +
         " are of different stages. Order those by running one stage after the other.");
  }

  // A breadth-first search from `later`, so that the cycle named is a shortest one.
  std::unordered_map<const System*, const System*> reached_from{{&later, nullptr}};
  for (std::queue<const System*> open{{&later}}; !open.empty(); open.pop())
    for (const System* next : open.front()->later_)
      if (reached_from.emplace(next, open.front()).second) open.push(next);

  if (reached_from.contains(&earlier)) {
    std::string cycle;
    for (const System* each = &earlier; each; each = reached_from[each])
      cycle.insert(0, " before " + in_quotes(each->name_));
    fail("The order of stage " + in_quotes(name_) + " would have a cycle: " + in_quotes(earlier.name_) +
         cycle + ". Drop one of these.");
  }
  earlier.later_.push_back(&later);
  sorted_ = false;
}

// Kahn's algorithm. Of the systems that wait for no other, the first added goes next.
void StageCore::sort() {
  std::vector<std::size_t> waits_for(systems_.size());
  for (const System* system : systems_)
    for (const System* later : system->later_) ++waits_for[later->number_];

  const auto added_later = [](const System* a, const System* b) { return a->number_ > b->number_; };
  std::priority_queue<System*, std::vector<System*>, decltype(added_later)> ready{added_later};
  for (System* system : systems_)
    if (waits_for[system->number_] == 0) ready.push(system);

  std::vector<System*> sorted;
  while (!ready.empty()) {
    sorted.push_back(ready.top());
    ready.pop();
    for (System* later : sorted.back()->later_)
      if (--waits_for[later->number_] == 0) ready.push(later);
  }
  std::ranges::copy(sorted, systems_.begin());
  sorted_ = true;
}

void StageCore::run() {
  std::vector<Failure> failures = StageRun{*this}.run();
  if (!failures.empty()) raise(Fault{std::move(failures)});
}

TaskHandle StageCore::start(Phase phase, const std::source_location& site) {
  if (task_.running()) {
    fail(
        "Stage " + in_quotes(name_) +
        " has been started already. To move it to another phase, first cancel the handle that start() gave.");
  }
  task_ =
      scope().spawn({.name = name_, .phase = phase, .site = site}, run_each_frame, *this, *node().runtime);
  return task_;
}

}  // namespace detail
}  // namespace takt
