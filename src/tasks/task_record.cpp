#include "tasks/task_record.hpp"

#include "base/invariant.hpp"
#include "takt/detail/tasks/promise.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

// A few at once, so that most spawns find one, and in the order of their addresses.
void TaskTable::reserve() {
  if (free_) return;
  if (used_ == records_.capacity()) records_.grow();
  used_ += 64;
  for (std::uint32_t index = used_; index-- > used_ - 64;) {
    records_[index].index = index;
    records_[index].next_free = std::exchange(free_, &records_[index]);
  }
}

void TaskTable::validate(std::size_t live) const {
  std::size_t count = live;
  for (const TaskRecord* task = free_; task && count <= used_; task = task->next_free, ++count) {
    expect(task->serial == 0 && !task->Link<Line>::linked() && !task->Link<TaskRecord>::linked(),
           "a free record is in no list");
  }
  expect(count == used_, "each record is a task's or free");
}

TaskExtras& extras_of(TaskRecord& task) {
  if (!task.extras) {
    task.extras = Box<TaskExtras>::make(*task.scope, task).release();
    task.extras->value.join_tree(nullptr, task.serial);
  }
  return task.extras->value;
}

std::string_view name_view_of(const TaskRecord& task, std::source_location outermost) {
  if (task.extras && task.extras->value.name) return task.extras->value.name->value;
  if (task.of_actor) return task.scope->runtime->function_names.of(task.site);
  for (const Promise* promise = task.top; promise; promise = promise->caller) outermost = promise->where;
  return task.scope->runtime->function_names.of(outermost);
}

}  // namespace takt::detail
