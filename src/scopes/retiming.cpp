#include "scopes/retiming.hpp"

#include "scheduler/bitmap.hpp"
#include "scheduler/scheduler.hpp"
#include "scopes/members.hpp"
#include "scopes/scope_tree.hpp"
#include "tasks/task_record.hpp"

#include <utility>

namespace takt::detail {
namespace {

// False if the clock stays as it is.
bool retime(ScopeNode& scope, Scheduler& scheduler, Members& members) noexcept {
  ScopeDetails* details = scope.details ? &scope.details->value : nullptr;
  if (details) {
    details->unlink();
    details->pause_log.set_paused(scheduler.frame(), !details->pauses.empty());
  }
  bool changed = false;

  const bool paused = (details && !details->pauses.empty()) || (scope.parent && scope.parent->clock.paused());
  if (paused != scope.clock.paused()) {
    changed = true;
    scope.clock.set_paused(scheduler.frame(), paused);
    // Timers stay in the wheel. After a pause they fire early, and their waits set them again.
    for (TaskRecord& task : scope.tasks) {
      const bool wants_turn = task.held || bitmap::clear(scheduler.queue(task.phase).ready(), task.place);
      task.held = false;
      if (wants_turn) wake(task);
    }
    for (Member& member : scope.members) members.pause_changed(member);
  }

  const double speed = (details ? details->own_speed : 1) * (scope.parent ? scope.parent->clock.speed() : 1);
  if (speed != scope.clock.speed()) {
    changed = true;
    scope.clock.set_speed(scheduler.frame(), speed);
    for (TaskRecord& task : scope.tasks) {
      task.retimed = true;
      scheduler.queue(task.phase).walk_next(task);
      wake(task);
    }
  }
  return changed;
}

}  // namespace

void Retiming::apply(ScopeNode& root, Scheduler& scheduler, Members& members) noexcept {
  const auto visit = [&](ScopeNode& scope) { return retime(scope, scheduler, members); };
  if (std::exchange(all_, false)) for_each_scope_downwards(root, visit);
  while (const ScopeDetails* details = scopes_.front()) {
    // A parent that changes too goes first, so that no clock takes a value only in passing.
    ScopeNode* scope = &details->scope;
    for (ScopeNode* above = scope->parent; above; above = above->parent)
      if (above->details && above->details->value.linked()) scope = above;
    if (visit(*scope)) for_each_scope_downwards(*scope, visit);
  }
}

}  // namespace takt::detail
