#include "scopes/in_use.hpp"

#include <utility>

#include "tasks/runtime.hpp"

namespace takt::detail {

InUse::InUse(Runtime& runtime, std::uint64_t oldest) noexcept : runtime_(runtime), oldest_(oldest) {
  mark_running_tasks(true);
  for (const Context* context = current_context; context; context = context->outer) {
    if (context->runtime != &runtime) continue;
    if (context->task && context->task->extras) mark(&context->task->extras->value);
    mark(&scope_of(*context));
    mark(context->pool);
  }
  for (const Pin* pin = runtime.state->teardown.pins(); pin; pin = pin->outer_) mark(&pin->owner_);

  // The list is also the queue of a breadth-first search.
  for (Owner* owner = first_; owner; owner = owner == last_ ? nullptr : owner->next_in_use_) {
    mark(owner->holder());
    if (owner->kind() == Owner::Kind::scope) mark(static_cast<ScopeNode*>(owner)->parent);
    if (owner->kind() == Owner::Kind::task) mark(static_cast<TaskExtras*>(owner)->task.scope);
  }
}

InUse::~InUse() {
  mark_running_tasks(false);
  for (Owner* owner = first_; owner && owner->next_in_use_;)
    owner = std::exchange(owner->next_in_use_, nullptr);
}

void InUse::mark(Owner* owner) noexcept {
  if (!owner || has(*owner) || owner->serial() < oldest_) return;
  (last_ ? last_->next_in_use_ : first_) = owner;
  last_ = owner->next_in_use_ = owner;
}

void InUse::mark_running_tasks(bool running) const noexcept {
  for (const Context* context = current_context; context; context = context->outer)
    if (context->task && context->runtime == &runtime_) context->task->running = running;
}

}  // namespace takt::detail
