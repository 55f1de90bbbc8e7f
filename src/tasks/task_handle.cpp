#include "takt/task_handle.hpp"

#include "tasks/lifetime.hpp"
#include "tasks/runtime.hpp"

namespace takt {

TaskHandle::TaskHandle(detail::TaskRecord& task) noexcept
    : world_(task.scope->runtime), index_(task.index), serial_(task.serial) {}

detail::TaskRecord* TaskHandle::find() const noexcept {
  const detail::Runtime* runtime = world_.get();
  return runtime && runtime->state ? runtime->state->tasks.find(index_, serial_) : nullptr;
}

void TaskHandle::cancel() const {
  detail::TaskRecord* task = find();
  if (!task) return;
  world_.get()->check_thawed("Cancelling a task");
  cancel_task(*task);
}

namespace detail {

namespace {

List<Listener>& joiners_of(TaskRecord& task) {
  if (!task.extras) task.extras = Box<TaskExtras>::make(*task.scope).release();
  return task.extras->value.joiners;
}

}  // namespace

TaskEnd::TaskEnd(TaskRecord* task)
    : task_(task), listener_(task ? Listener{joiners_of(*task)} : Listener{}) {}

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
