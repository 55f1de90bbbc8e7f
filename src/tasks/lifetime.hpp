#pragma once

#include "tasks/runtime.hpp"

// How tasks end.

namespace takt::detail {

/// While it lives, a spawn into the scope or its children gives a dead handle.
struct Closing {
  explicit Closing(ScopeNode& node) noexcept
      : runtime(*node.runtime), scope(&node), outer(std::exchange(runtime.closing, this)) {}
  Closing(const Closing&) = delete;
  Closing& operator=(const Closing&) = delete;
  ~Closing() { runtime.closing = outer; }

  Runtime& runtime;
  ScopeNode* scope;  // null if it has been destroyed meanwhile
  Closing* outer;
};

/// Destroys the coroutines of a line and of its branches: innermost first, last branch first.
void unwind(Line& root) noexcept;

/// Destroys a task that is not running, and wakes those who wait for it.
void destroy_task(TaskRecord& task) noexcept;

/// Destroys the task now, or dooms it if its locals are in use.
void cancel_task(TaskRecord& task) noexcept;

/// Cancels all tasks in and below a scope. False if some had to be left for later.
bool cancel_tasks(ScopeNode& scope) noexcept;

/// Destroys what is doomed and no longer in use.
void destroy_doomed(Runtime& runtime) noexcept;

}  // namespace takt::detail
