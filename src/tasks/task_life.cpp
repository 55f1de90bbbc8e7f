#include "tasks/task_life.hpp"

#include <cassert>

#include "takt/detail/promise.hpp"
#include "takt/detail/spawn.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

[[gnu::noinline]] Box<TaskExtras>* make_extras(ScopeNode& scope, TaskRecord& task, std::string_view name,
                                               Owned<>&& kept) {
  auto extras = Box<TaskExtras>::make(scope, task);
  if (!name.empty()) extras->value.name = Box<string>::make(scope, name);
  extras->value.kept = std::move(kept);
  return extras.release();
}

}  // namespace

TaskHandle start_task(ScopeNode& scope, const TaskOptions& options, Coroutine&& coroutine, Owned<>&& kept) {
  if (static_cast<unsigned>(options.phase) >= phase_count)
    fail("TaskOptions::phase must be Phase::input, logic, physics or late.");
  if (scope.closing != 0) return {};

  Runtime& runtime = *scope.runtime;
  RunQueue& queue = runtime.state->scheduler.queue_with_room(options.phase, runtime.arena);
  TaskTable& tasks = runtime.state->tasks;
  TaskRecord& task = tasks.reserve();
  // The last step that can fail, since `kept` must outlast the coroutine.
  auto* extras =
      kept || !options.name.empty() ? make_extras(scope, task, options.name, std::move(kept)) : nullptr;
  tasks.acquire(task);

  task.top = coroutine.release();
  task.top->caller = nullptr;
  task.serial = runtime.listing.next_serial() & 0xffff'ffff'ffff;
  task.scope = &scope;
  task.extras = extras;
  if (extras) extras->value.join_tree(nullptr, task.serial);
  task.site = options.site;
  task.phase = options.phase;
  scope.tasks.push(task);
  ++scope.task_count;
  queue.append(task, task.top->coroutine(), !scope.clock.paused());
  task.held = scope.clock.paused();
  runtime.turn.disturbed = true;
  return TaskHandle{task};
}

void unwind(Line& root) noexcept {
  for (Line* line = &root;;) {
    if (line->wait && line->wait->is_fork) {
      auto& fork = static_cast<Fork&>(*line->wait);
      if (fork.intact > 0) {
        line = &fork.branches[--fork.intact];
        continue;
      }
    }
    if (line->fork) line->unlink();
    if (line->wait) std::exchange(line->wait, nullptr)->withdraw();
    while (line->top) std::exchange(line->top, line->top->caller)->coroutine().destroy();
    if (line == &root) return;
    line = line->fork->parent;
  }
}

void destroy_task(TaskRecord& task) noexcept {
  assert(task.serial != 0 && !task.ending);
  Runtime& runtime = *task.scope->runtime;
  task.ending = true;
  {
    const Context context{task};
    if (task.top) unwind(task);
    if (task.extras) {
      task.extras->value.kept.reset();
      Listener::release_all(task.extras->value.joiners);
      std::exchange(task.extras, nullptr)->destroy(runtime);
    }
  }
  task.Link<Line>::unlink();  // only now, so that those which are pending after it go on waiting
  assert(task.scope->task_count > 0);
  if (--task.scope->task_count == 0) Listener::release_all(task.scope->joiners);
  runtime.state->scheduler.queue(task.phase).remove(task);
  runtime.state->tasks.release(task);
  runtime.turn.disturbed = true;
}

}  // namespace takt::detail
