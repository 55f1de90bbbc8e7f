#pragma once

#include "tasks/task_record.hpp"

// How a task starts and ends. When it may end is for teardown.hpp to say.

namespace takt::detail {

/// Destroys the coroutines of a line and of its branches: innermost first, last branch first.
void unwind(Line& root) noexcept;

/// Destroys a task that is not in use, and wakes those who wait for it.
void destroy_task(TaskRecord& task) noexcept;

}  // namespace takt::detail
