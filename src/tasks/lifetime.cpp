#include "tasks/lifetime.hpp"

#include <string>

#include "takt/detail/owner.hpp"
#include "takt/detail/promise.hpp"
#include "tasks/scope_tree.hpp"

namespace takt::detail {
namespace {

bool is_closing(const ScopeNode& scope) noexcept {
  for (const Closing* closing = scope.runtime->closing; closing; closing = closing->outer)
    for (const ScopeNode* each = &scope; each; each = each->parent)
      if (each == closing->scope) return true;
  return false;
}

// Whether `task` lives in a scope that `owner` holds, directly or through other tasks.
bool owns(const TaskRecord& owner, const TaskRecord& task) noexcept {
  for (const ScopeNode* scope = task.scope; scope; scope = scope->parent) {
    const TaskRecord* holder = scope->holder;
    if (!holder || holder->serial != scope->holder_serial) continue;
    if (holder == &owner || (holder->scope != scope->parent && owns(owner, *holder))) return true;
  }
  return false;
}

// Whether code further up this thread's stack may still use the task's locals.
bool in_use(const TaskRecord& task) noexcept {
  for (const Context* context = current_context; context; context = context->outer) {
    if (!context->task) continue;
    if (context->task == &task || (task.holds_scope && owns(task, *context->task))) return true;
  }
  return false;
}

// Lines leave the timer wheel for this list, in the order in which they are to be destroyed.
class DeathRow {
 public:
  explicit DeathRow(List<Line>& list) noexcept : list_(list) {
    for (Line& line : list) last_ = &line;
  }

  void append(Line& line) noexcept {
    if (last_) {
      line.link_after(*last_);
    } else {
      list_.push(line);
    }
    last_ = &line;
  }

 private:
  List<Line>& list_;
  Line* last_ = nullptr;
};

[[gnu::noinline]] Owned<Box<TaskExtras>> make_extras(ScopeNode& scope, std::string_view name,
                                                     Owned<>&& kept) {
  auto extras = Box<TaskExtras>::make(scope);
  if (!name.empty()) extras->value.name = Box<string>::make(scope, name);
  extras->value.kept = std::move(kept);
  return extras;
}

void doom(TaskRecord& task) noexcept {
  if (task.cancelled) return;
  Runtime& runtime = *task.scope->runtime;
  task.cancelled = true;
  runtime.disturbed = true;
  DeathRow{runtime.doomed_tasks}.append(task);
}

}  // namespace

TaskHandle start_task(ScopeNode& scope, const TaskOptions& options, Coroutine&& coroutine, Owned<>&& kept) {
  if (static_cast<unsigned>(options.phase) >= phase_count)
    fail("TaskOptions::phase must be Phase::input, logic, physics or late.");
  if (is_closing(scope)) return {};

  Runtime& runtime = *scope.runtime;
  RunQueue& queue = runtime.state->queues[static_cast<std::size_t>(options.phase)];
  if (queue.full()) [[unlikely]] {
    runtime.state->timers.fit(queue.size(), runtime.arena);
    queue.grow();
  }
  TaskTable& tasks = runtime.state->tasks;
  tasks.reserve_one();
  // The last step that can fail, since `kept` must outlast the coroutine.
  auto* extras =
      kept || !options.name.empty() ? make_extras(scope, options.name, std::move(kept)).release() : nullptr;
  TaskRecord& task = tasks.acquire();

  task.top = coroutine.release();
  task.top->caller = nullptr;
  task.serial = ++runtime.last_serial & 0xffff'ffff'ffff;
  task.scope = &scope;
  task.extras = extras;
  task.site = options.site;
  task.phase = options.phase;
  scope.tasks.push(task);
  ++scope.task_count;
  queue.append(task, task.top->coroutine(), !scope.clock.paused());
  task.held = scope.clock.paused();
  runtime.disturbed = true;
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
    line->unlink();
    line->wait = nullptr;
    while (line->top) std::exchange(line->top, line->top->caller)->coroutine().destroy();
    if (line == &root) return;
    line = line->fork->parent;
  }
}

void destroy_task(TaskRecord& task) noexcept {
  Runtime& runtime = *task.scope->runtime;
  task.ending = true;
  {
    const Context context{task};
    if (task.top) unwind(task);
    task.Link<Line>::unlink();
    if (task.extras) {
      task.extras->value.kept.reset();
      Listener::release_all(task.extras->value.joiners);
      task.extras->destroy(runtime);
    }
  }
  if (--task.scope->task_count == 0) Listener::release_all(task.scope->joiners);
  runtime.state->queue_of(task).remove(task);
  runtime.state->tasks.release(task);
  runtime.disturbed = true;
}

void cancel_task(TaskRecord& task) noexcept {
  if (task.ending) return;
  if (in_use(task)) return doom(task);
  Runtime& runtime = *task.scope->runtime;
  destroy_task(task);
  destroy_doomed(runtime);
}

bool cancel_tasks(ScopeNode& scope) noexcept {
  Runtime& runtime = *scope.runtime;
  const Closing closing{scope};

  // Destructors may do anything to the tree, so the tasks are gathered before any of them runs.
  List<Line> victims;
  DeathRow row{victims};
  bool complete = true;
  for_each_scope_upwards(scope, [&](ScopeNode& each) {
    for (TaskRecord& task : each.tasks) {
      if (!in_use(task)) {
        row.append(task);
        continue;
      }
      complete = false;
      if (!task.ending) doom(task);
    }
  });
  while (Line* task = victims.pop()) destroy_task(static_cast<TaskRecord&>(*task));
  destroy_doomed(runtime);
  return complete;
}

void destroy_doomed(Runtime& runtime) noexcept {
  while (Line* line = runtime.doomed_tasks.front()) {
    auto& task = static_cast<TaskRecord&>(*line);
    if (in_use(task)) return;
    destroy_task(task);
  }
  if (runtime.doomed_objects.empty()) return;
  for (const Context* context = current_context; context; context = context->outer)
    if (context->task && context->task->ending) return;
  const Context context{*runtime.root};
  while (Object* object = runtime.doomed_objects.pop()) object->destroy(runtime);
}

}  // namespace takt::detail
