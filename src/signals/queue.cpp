#include <utility>

#include "takt/detail/signals/queue_base.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

QueueBase* QueueBase::Reader::queue() const {
  if (!listener_.linked()) return nullptr;
  queue_->check_waiter();
  return queue_;
}

Poll QueueBase::Reader::done_if(bool served, Line& line) noexcept {
  task_ = current_context->task;
  phase_ = task_->phase;
  if (served) {
    withdraw();
  } else {
    woken_ = false;
    if (!in_heap()) queue_->asleep_in(phase_).push(*this);
  }
  return listener_.done_if(served, line);
}

void QueueBase::Reader::withdraw() noexcept {
  if (!listener_.linked()) return;
  listener_.unlink();
  queue_->asleep_in(phase_).remove(*this);
  if (std::exchange(woken_, false)) queue_->wake_next(phase_);
}

// Within a phase, tasks run in the order spawned.
bool QueueBase::Reader::goes_before(const Reader& other) const noexcept {
  return task_->serial < other.task_->serial;
}

Awaited QueueBase::Reader::describe(const Clock& /*clock*/, std::int64_t /*now*/) const noexcept {
  return listener_.describe(Awaited::Kind::item, queue_);
}

bool QueueBase::offer(unsigned phase) noexcept {
  if (const unsigned next = (phase + 1) % lap_length; next != between_steps)
    wake_next(static_cast<Phase>(next));
  return available > 0 && !listeners_.empty();
}

// Wakes all readers of one task, as their order is the task's affair. A paused task cannot pass the chance
// on, so the next is woken too.
void QueueBase::wake_next(Phase phase) noexcept {
  const TaskRecord* chosen = nullptr;
  for (Reader* reader = nullptr; available > 0 && (reader = asleep_in(phase).first());) {
    if (chosen && reader->task_ != chosen) return;
    asleep_in(phase).remove(*reader);
    reader->woken_ = true;
    reader->listener_.wake();
    if (!reader->task_->scope->clock.paused()) chosen = reader->task_;
  }
}

// A paused queue is not told of phases, but its items can still be taken.
void QueueBase::pause_changed() noexcept {
  if (available > 0) Listener::wake_all(listeners_);
}

}  // namespace takt::detail
