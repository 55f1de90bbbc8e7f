#include "tasks/task_record.hpp"

#include "takt/detail/promise.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

std::string_view name_view_of(const TaskRecord& task, std::source_location outermost) {
  if (task.extras && task.extras->value.name) return task.extras->value.name->value;
  for (const Promise* promise = task.top; promise; promise = promise->caller) outermost = promise->where;
  return task.scope->runtime->function_names.of(outermost);
}

}  // namespace takt::detail
