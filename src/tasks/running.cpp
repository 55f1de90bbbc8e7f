#include "takt/detail/tasks/running.hpp"

#include "takt/detail/tasks/promise.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

const TaskRecord* record_of(const Running& task) noexcept {
  if (task.serial == 0 || !task.runtime->state) return nullptr;
  return task.runtime->state->tasks.find(task.index, task.serial);
}

}  // namespace

Running running() noexcept {
  if (!current_context || current_context->outside > 0) return {};
  Runtime* runtime = current_context->runtime;
  // A constructor that a task runs through `make` or `Pool::add` is still that task's doing.
  for (const Context* context = current_context; context && context->runtime == runtime;
       context = context->outer)
    if (const TaskRecord* task = context->task) return {runtime, task->serial, task->index, task->site};
  return {runtime, 0, 0, {}};
}

const Context* logic_context() noexcept { return logic_runtime() ? current_context : nullptr; }

std::string name_of(const Running& task) {
  const TaskRecord* record = record_of(task);
  return record ? name_of(*record) : std::string{};
}

std::string_view raw_name_of(const Running& task) noexcept {
  const TaskRecord* record = record_of(task);
  if (!record) return {};
  if (record->extras && record->extras->value.name) return record->extras->value.name->value;
  std::source_location outermost = record->site;
  for (const Promise* promise = record->top; promise; promise = promise->caller) outermost = promise->where;
  return outermost.function_name();
}

Bookkeeping::Bookkeeping() noexcept : marked_(current_context) {
  if (marked_) ++marked_->outside;
}

Bookkeeping::~Bookkeeping() {
  if (marked_) --marked_->outside;
}

void fail_outside_across_await() noexcept {
  Context& context = *current_context;
  if (context.outside == 0) return;
  const TaskRecord* task = context.task;
  context.runtime->failures.add(
      {.message = "A takt::Outside lives across a co_await. Put it in a block that ends before.",
       .frame = context.runtime->state->scheduler.frame(),
       .task = task ? name_of(*task) : "",
       .spawned_at = task ? task->site : std::source_location{},
       .awaits = {task && task->top ? task->top->where : std::source_location{}},
       .exception = nullptr});
  context.outside = 0;
}

}  // namespace takt::detail
