#pragma once

#include <exception>
#include <source_location>
#include <utility>
#include <vector>

#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/tasks/running.hpp"
#include "tasks/seen_log.hpp"

namespace takt::detail {

/// Notes a failure of the running task, if it has stopped while an `Outside` lives.
void fail_outside_across_await() noexcept;

/// An exception on its way up through the coroutines of the running task.
class Unwinding {
 public:
  /// Whether the exception has yet to reach a coroutine.
  [[nodiscard]] bool active() const noexcept { return active_; }

  /// Call in a catch block: sends the exception on to the coroutine that waits.
  void note_current() noexcept {
    // The same exception again means that it is passing through one more coroutine.
    if (std::exchange(exception_, std::current_exception()) != std::current_exception()) trace_.clear();
    active_ = true;
  }

  /// The exception has left the coroutine that stands here.
  void note_left(const std::source_location& where) noexcept {
    const Bookkeeping bookkeeping;
    trace_.push_back(where);
  }

  [[noreturn, gnu::noinline]] void rethrow() {
    active_ = false;
    std::rethrow_exception(exception_);
  }

  [[nodiscard]] const std::exception_ptr& exception() const noexcept { return exception_; }
  /// The coroutines that it has left, innermost first.
  [[nodiscard]] const std::vector<std::source_location>& trace() const noexcept { return trace_; }

  void end_turn() noexcept {
    active_ = false;
    if (exception_) exception_ = nullptr;
  }

 private:
  bool active_ = false;
  std::exception_ptr exception_;
  std::vector<std::source_location> trace_;
};

/// What a task's coroutines and waits tell the scheduler during one turn. None of it outlasts the turn.
class TurnState {
 public:
  /// These three are reached only through here, so that a turn which uses none has nothing to clear.
  double& carry() noexcept { return use(carry_); }
  Unwinding& unwinding() noexcept { return use(unwinding_); }
  SeenLog& seen() noexcept { return use(seen_); }

  /// Has the end of the turn see to it that no `Outside` is left.
  void note_outside() noexcept {
    use(outside_) = true;
    disturb();
  }

  [[nodiscard]] bool is_throwing() const noexcept { return unwinding_.active(); }

  void end() noexcept {
    if (used_) [[unlikely]]
      clear();
  }

  /// Says that more than a wait for the next frame has happened since `begin`.
  void disturb() noexcept { plain_ = Poll{-3}; }
  void begin() noexcept { plain_ = Poll::again; }
  /// Whether a turn that ends on this answer leaves nothing to do. It is one comparison, for the hot loop.
  [[nodiscard]] bool is_plain(Poll answer) const noexcept { return answer == plain_; }

  Line* branch = nullptr;   // the running line, if it is not the task's own
  Wait* awaited = nullptr;  // by the coroutine that has just stopped

 private:
  template <class Part>
  Part& use(Part& part) noexcept {
    used_ = true;
    return part;
  }

  [[gnu::noinline]] void clear() noexcept {
    used_ = false;
    carry_ = 0;
    seen_.end_turn();
    unwinding_.end_turn();
    if (std::exchange(outside_, false)) fail_outside_across_await();
  }

  Poll plain_ = Poll::again;  // once disturbed, an answer that no wait gives
  bool used_ = false;
  bool outside_ = false;
  double carry_ = 0;  // in frames: what the `wait` that ended in this turn left over
  Unwinding unwinding_;
  SeenLog seen_;
};

}  // namespace takt::detail
