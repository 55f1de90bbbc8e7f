#include "tasks/turn.hpp"

#include <algorithm>

#include "exceptions.hpp"
#include "scheduler/bitmap.hpp"
#include "takt/detail/promise.hpp"
#include "takt/detail/running.hpp"
#include "tasks/task_life.hpp"

namespace takt::detail {
namespace {

[[gnu::noinline]] void end_task(Context& context) noexcept {
  destroy_task(*std::exchange(context.task, nullptr));
  context.runtime->state->teardown.settle(*context.runtime);
}

[[gnu::noinline]] void settle_pending(Context& context) noexcept {
  TaskRecord& task = *context.task;
  if (task.cancelled) return end_task(context);
  // Only an owner was cancelled. Its scope most likely takes this task along.
  const std::uint64_t serial = task.serial;
  context.task = nullptr;
  context.runtime->state->teardown.settle(*context.runtime);
  if (task.serial == serial) context.task = &task;
}

[[gnu::noinline]] void report(const TaskRecord& task, Runtime& runtime) noexcept {
  const Bookkeeping bookkeeping;
  const Unwinding& unwinding = runtime.turn.unwinding;
  Failure failure =
      failure_of(runtime, unwinding.exception(), name_of(task, unwinding.trace().back()), task.site);
  failure.awaits = unwinding.trace();
  runtime.failures.add(std::move(failure));
}

/// One turn of one task: a depth-first walk over those of its lines that are ready.
///
/// Each step gives the line to go on with, or null when the turn is over. All that the walk must remember
/// lies in the forks, so it does not recurse, and the task can be destroyed between any two steps.
/// The steps are inlined into one function, which keeps the walk in registers.
class TurnWalk {
 public:
  explicit TurnWalk(Context& context) noexcept
      : context_(context),
        runtime_(*context.runtime),
        turn_(runtime_.turn),
        task_(*context.task),
        queue_(runtime_.state->scheduler.queue(task_.phase)) {}

  void run(Begun begun, Poll poll) noexcept {
    bitmap::clear(queue_.ready(), task_.place);
    Line* line = &task_;
    if (begun == Begun::resumed) line = after_resume(task_);
    if (begun == Begun::polled) line = after_poll(task_, poll);
    while (line) {
      turn_.branch = line->fork ? line : nullptr;
      line = advance(*line);
    }

    turn_.branch = nullptr;
    if (survives()) {
      task_.wait ? queue_.poll_next(task_, *task_.wait) : queue_.resume_next(task_, task_.top->coroutine());
      task_.retimed = false;
    }
    turn_.seen.end_turn();
    turn_.carry = 0;
    turn_.unwinding.end_turn();
  }

 private:
  Line* advance(Line& line) noexcept {
    if (line.wait && line.wait->is_fork) {
      auto& fork = static_cast<Fork&>(*line.wait);
      if (Line* branch = next_branch(fork, line)) return branch;
      if (!context_.task) return nullptr;
      if (!fork.over) return leave(line);
      turn_.branch = line.fork ? &line : nullptr;
      close(fork);
      line.wait = nullptr;
    } else if (line.wait) {
      if (Line* next = after_poll(line, poll_for(context_, *line.wait, line)); next != &line) return next;
    }
    return line.top ? resume(line) : finish(line);
  }

  [[gnu::always_inline]] Line* after_poll(Line& line, Poll poll) const noexcept {
    const std::int64_t alarm = std::exchange(turn_.alarm, TurnState::no_alarm);
    if (poll == Poll::sleep && alarm != TurnState::no_alarm) runtime_.state->scheduler.set_timer(line, alarm);
    if (poll == Poll::again) wake(line);
    if (poll != Poll::done) return leave(line);
    if (!task_.cancelled) line.unlink();  // it may have been polled before its timer fired
    line.wait = nullptr;
    return &line;
  }

  Line* resume(Line& line) noexcept {
    line.top->coroutine().resume();
    return after_resume(line);
  }

  [[gnu::always_inline]] Line* after_resume(Line& line) noexcept {
    Promise& promise = *line.top;
    if (promise.coroutine().done()) {
      line.top = promise.caller;
      promise.coroutine().destroy();
      return &line;
    }
    Wait* wait = std::exchange(turn_.awaited, nullptr);
    if (!survives()) return nullptr;
    line.wait = wait;
    if (wait) return &line;
    wake(line);
    return leave(line);
  }

  // The line has done all that it can in this frame.
  static Line* leave(const Line& line) noexcept { return line.fork ? line.fork->parent : nullptr; }

  // The line has ended.
  [[gnu::always_inline]] Line* finish(const Line& line) noexcept {
    if (Fork* fork = line.fork) {
      fork->over =
          --fork->unfinished == 0 || fork->ends == Fork::Ends::with_first || turn_.unwinding.active();
      return fork->parent;
    }
    if (turn_.unwinding.active()) report(task_, runtime_);
    end_task(context_);
    return nullptr;
  }

  // Runs the ready branches that are bare waits, as most are, on the spot. Gives the first that is more, or
  // null if there is none or the task is gone.
  Line* next_branch(Fork& fork, Line& line) noexcept {
    if (!fork.visiting) {
      if (!fork.parent) fork.poll(line);
      if (task_.retimed) std::fill_n(fork.ready, Fork::words_for(fork.branches.size()), ~std::uint64_t{0});
      fork.carry = turn_.carry;
      fork.fork_mark = fork.branch_mark = turn_.seen.mark();
    }
    const std::size_t count = fork.branches.size();
    for (std::size_t from = std::exchange(fork.visiting, true) ? fork.cursor + 1 : 0; !fork.over; ++from) {
      turn_.seen.undo_since(std::exchange(fork.branch_mark, turn_.seen.mark()));
      turn_.carry = fork.carry;
      if (from = bitmap::find(fork.ready, from, count); from == count) break;
      bitmap::clear(fork.ready, from);
      Line& branch = fork.branches[from];
      if (!branch.wait && !branch.top) continue;  // has ended
      if (!survives()) return nullptr;
      fork.cursor = from;
      if (branch.top || branch.wait->is_fork) return &branch;
      turn_.branch = &branch;
      if (after_poll(branch, poll_for(context_, *branch.wait, branch)) == &branch) finish(branch);
    }
    fork.visiting = false;
    return nullptr;
  }

  void close(Fork& fork) noexcept {
    turn_.seen.redo_since(fork.fork_mark);
    while (fork.intact > 0) {
      Line& branch = fork.branches[--fork.intact];
      if (branch.top || branch.wait) unwind(branch);
    }
  }

  // Carries out the cancellations that had to wait for the task to stop. False if the task is gone.
  [[gnu::always_inline]] bool survives() noexcept {
    if (context_.task && runtime_.state->teardown.pending()) [[unlikely]]
      settle_pending(context_);
    return context_.task != nullptr;
  }

  Context& context_;
  Runtime& runtime_;
  TurnState& turn_;
  TaskRecord& task_;
  RunQueue& queue_;
};

}  // namespace

void take_turn(Context& context, Begun begun, Poll poll) noexcept { TurnWalk{context}.run(begun, poll); }

void wake(Line& line) noexcept {
  Line* each = &line;
  for (; each->fork; each = each->fork->parent) {
    const auto index = static_cast<std::size_t>(each - each->fork->branches.data());
    if (bitmap::set(each->fork->ready, index)) return;  // then the way to it is marked already
  }
  auto& task = static_cast<TaskRecord&>(*each);
  if (task.scope->clock.paused()) {
    task.held = true;
    return;
  }
  Runtime& runtime = *task.scope->runtime;
  bitmap::set(runtime.state->scheduler.queue(task.phase).ready(), task.place);
  runtime.turn.disturbed = true;
}

Poll Fork::open(Line& line, std::span<Line> lines, std::span<std::uint64_t> words) noexcept {
  parent = &line;
  branches = lines;
  ready = words.data();
  unfinished = intact = lines.size();
  over = lines.empty();
  for (Line& branch : lines) branch.fork = this;
  std::ranges::fill(words, ~std::uint64_t{0});
  return Poll::sleep;
}

}  // namespace takt::detail
