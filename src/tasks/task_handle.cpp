#include "takt/task_handle.hpp"

#include "tasks/runtime.hpp"

namespace takt {

TaskHandle::TaskHandle(detail::TaskRecord& task) noexcept
    : world_(task.scope->runtime->listing.ref(task.serial)), index_(task.index) {}

detail::TaskRecord* TaskHandle::find() const noexcept {
  const detail::Runtime* runtime = world_.get();
  return runtime ? runtime->state->tasks.find(index_, world_.serial) : nullptr;
}

void TaskHandle::cancel() const {
  detail::TaskRecord* task = find();
  if (!task) return;
  detail::Runtime& runtime = *task->scope->runtime;
  check_writable(runtime, "Cancelling a task");
  runtime.state->teardown.cancel(*task);
}

namespace detail {

TaskEnd::TaskEnd(TaskRecord* task)
    : task_(task), listener_(task ? Listener{extras_of(*task).joiners} : Listener{}) {}

Poll TaskEnd::poll(Line& line) {
  if (!listener_.linked()) return Poll::done;
  if (task_ == current_context->task)
    fail("A task cannot wait for its own end. Await the handle from another task.");
  if (task_->scope->runtime != &running_runtime())
    fail("This handle names a task of another world. Poll it with until() and running() instead.");
  return listener_.done_if(false, line);
}

Awaited TaskEnd::describe(const Clock& /*clock*/, std::int64_t /*now*/) const noexcept {
  return listener_.linked() ? Awaited{Awaited::Kind::task, task_} : Awaited{};
}

}  // namespace detail
}  // namespace takt
