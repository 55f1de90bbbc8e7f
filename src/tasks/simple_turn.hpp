#pragma once

#include "takt/detail/tasks/promise.hpp"
#include "tasks/task_life.hpp"
#include "tasks/turn.hpp"

namespace takt::detail {

/// The rest of a turn in which more has happened than a wait for the next frame, for as long as the task is
/// one line: it resumes, polls and resumes again until a wait is not over. Forks and pending cancellations go
/// to `walk_turn`.
///
/// The task's bit is still set, so one that wants the next frame needs nothing done for it.
class SimpleTurn {
 public:
  SimpleTurn(Context& context, TurnState& turn, State& state, RunQueue& queue, TaskRecord& task) noexcept
      : context_(context), turn_(turn), state_(state), task_(task), queue_(queue) {}

  /// `answer` is that of `begin_turn`.
  [[gnu::always_inline]] void go_on(Poll answer) noexcept {
    if (answer == Poll::done) [[likely]] {
      // It may have been polled before its timer fired. A cancelled task's link is among the pending.
      if (task_.Link<Line>::linked() && !task_.cancelled) [[unlikely]]
        task_.Link<Line>::unlink();
      resume();
    } else if (answer == resumed) {
      if (task_.wait) return walk_turn(context_, Begun::resumed_branch);
    } else {
      return answer == RunQueue::unpolled ? walk_turn(context_) : stop(answer);
    }
    after_resume();
  }

  /// Stands for an answer where a coroutine was resumed, and no wait polled.
  static constexpr Poll resumed{-2};

 private:
  [[gnu::always_inline]] void after_resume() noexcept {
    for (;; resume()) {
      if (Promise& promise = *task_.top; promise.coroutine().done()) {
        task_.top = promise.caller;
        promise.coroutine().destroy();
        if (task_.top) continue;
        return finish();
      }

      Wait* wait = turn_.awaited;
      if (state_.teardown.pending() || (wait && wait->is_fork)) [[unlikely]]
        return walk_turn(context_, Begun::resumed);
      if (!wait) {
        queue_.resume_next(task_, task_.top->coroutine());
        return turn_.end();
      }

      turn_.awaited = nullptr;
      task_.wait = wait;
      if (const Poll poll = poll_for(context_, *wait, task_); poll != Poll::done) return stop(poll);
    }
  }

  void resume() noexcept {
    task_.wait = nullptr;
    task_.top->coroutine().resume();
  }

  [[gnu::always_inline]] void finish() noexcept {
    if (task_.extras || task_.of_actor || state_.teardown.pending() || turn_.is_throwing()) [[unlikely]] {
      finish_task(context_);
    } else {
      context_.task = nullptr;
      remove_task(task_, state_, queue_);
    }
    turn_.end();
  }

  [[gnu::always_inline]] void stop(Poll poll) noexcept {
    if (state_.teardown.pending()) [[unlikely]]
      return walk_turn(context_, Begun::polled, poll);
    queue_.poll_next(task_, *task_.wait);
    if (poll != Poll::again) {
      bitmap::clear(queue_.ready(), task_.place);
      state_.scheduler.set_timer(task_, poll);
    }
    turn_.end();
  }

  Context& context_;
  TurnState& turn_;
  State& state_;
  TaskRecord& task_;
  RunQueue& queue_;
};

}  // namespace takt::detail
