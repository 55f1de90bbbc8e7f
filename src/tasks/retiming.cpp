#include "tasks/retiming.hpp"

#include "scheduler/bitmap.hpp"
#include "scheduler/scheduler.hpp"
#include "tasks/members.hpp"
#include "tasks/scope_tree.hpp"
#include "tasks/task_record.hpp"

namespace takt::detail {
namespace {

void retime(ScopeNode& scope, Scheduler& scheduler, Members& members) noexcept {
  static_cast<Link<Retimed>&>(scope).unlink();

  const bool paused = !scope.pauses.empty() || (scope.parent && scope.parent->clock.paused());
  if (paused != scope.clock.paused()) {
    scope.clock.set_paused(scheduler.frame(), paused);
    // Timers stay in the wheel. After a pause they fire early, and their waits set them again.
    for (TaskRecord& task : scope.tasks) {
      const bool wants_turn = task.held || bitmap::clear(scheduler.queue(task.phase).ready(), task.place);
      task.held = false;
      if (wants_turn) wake(task);
    }
    for (Member& member : scope.members) members.pause_changed(member);
  }

  const double speed = scope.own_speed * (scope.parent ? scope.parent->clock.speed() : 1);
  if (speed != scope.clock.speed()) {
    scope.clock.set_speed(scheduler.frame(), speed);
    for (TaskRecord& task : scope.tasks) {
      task.retimed = true;
      wake(task);
    }
  }
}

}  // namespace

void Retiming::apply(Scheduler& scheduler, Members& members) noexcept {
  while (ScopeNode* scope = scopes_.front()) {
    // A parent that changes too goes first, so that no clock takes a value only in passing.
    for (ScopeNode* above = scope->parent; above; above = above->parent)
      if (static_cast<Link<Retimed>*>(above)->linked()) scope = above;
    for_each_scope_downwards(*scope, [&](ScopeNode& each) { retime(each, scheduler, members); });
  }
}

}  // namespace takt::detail
