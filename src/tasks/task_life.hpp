#pragma once

#include <cassert>

#include "tasks/runtime.hpp"

// How a task starts and ends. When it may end is for teardown.hpp to say.

namespace takt::detail {

/// Destroys the coroutines of a line and of its branches: innermost first, last branch first.
void unwind(Line& root) noexcept;

/// Destroys a task that is not in use, and wakes those who wait for it.
void destroy_task(TaskRecord& task) noexcept;

/// Ends `context.task`, whose last coroutine has returned or thrown.
void finish_task(Context& context) noexcept;

void release_joiners(ScopeNode& scope) noexcept;

/// Takes a task out of its queue, the table and its scope. It must have no coroutine, timer or extras.
inline void remove_task(TaskRecord& task, State& state, RunQueue& queue) noexcept {
  ScopeNode& scope = *task.scope;
  assert(scope.task_count > 0 && !task.top && !task.extras && !task.Link<Line>::linked());
  queue.remove(task);
  state.tasks.release(task);
  if (--scope.task_count == 0) [[unlikely]]
    release_joiners(scope);
}

}  // namespace takt::detail
