#include "tasks/turn.hpp"

#include "scheduler/bitmap.hpp"
#include "takt/detail/tasks/promise.hpp"
#include "tasks/task_life.hpp"

namespace takt::detail {
namespace {

void end_cancelled_task(Context& context) noexcept {
  destroy_task(*std::exchange(context.task, nullptr));
  context.runtime->state->teardown.settle(*context.runtime);
}

[[gnu::noinline]] void settle_pending(Context& context) noexcept {
  TaskRecord& task = *context.task;
  if (task.cancelled) return end_cancelled_task(context);
  // Only an owner was cancelled. Its scope most likely takes this task along.
  const std::uint64_t serial = task.serial;
  context.task = nullptr;
  context.runtime->state->teardown.settle(*context.runtime);
  if (task.serial == serial) context.task = &task;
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
    if (begun == Begun::resumed_branch) line = after_resume(enter_sole_branch());
    if (begun == Begun::polled) line = after_poll(task_, poll);
    while (line) {
      turn_.branch = line->fork ? line : nullptr;
      line = advance(*line);
    }

    turn_.branch = nullptr;
    if (survives()) plan_next_turn();
    turn_.end();
  }

 private:
  void plan_next_turn() noexcept {
    task_.retimed = false;
    if (!task_.wait) return queue_.resume_next(task_, task_.top->coroutine());
    if (!task_.wait->is_fork) return queue_.poll_next(task_, *task_.wait);
    auto& fork = static_cast<Fork&>(*task_.wait);
    const Line* branch = sole_branch(fork);
    if (!branch) return queue_.walk_next(task_);
    fork.cursor = static_cast<std::uint32_t>(branch - fork.branches.data());
    queue_.resume_next(task_, branch->top->coroutine());
  }

  // Leaves the fork as `next_branch` would have on the way to that branch.
  Line& enter_sole_branch() noexcept {
    auto& fork = static_cast<Fork&>(*task_.wait);
    fork.visiting = true;
    fork.carry = 0;
    fork.fork_mark = fork.branch_mark = turn_.seen().mark();
    bitmap::clear(fork.ready, fork.cursor);
    return *(turn_.branch = &fork.branches[fork.cursor]);
  }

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
    if (poll > Poll::again) runtime_.state->scheduler.set_timer(line, poll);
    if (poll == Poll::again) wake(line);
    if (poll != Poll::done) return leave(line);
    if (!task_.cancelled) line.unlink();  // it may have been polled before its timer fired
    line.wait = nullptr;
    return &line;
  }

  Line* resume(Line& line) noexcept {
    runtime_.probes.notify(&Probe::resume_from, line.top->where);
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
      fork->over = --fork->unfinished == 0 || fork->ends == Fork::Ends::with_first || turn_.is_throwing();
      return fork->parent;
    }
    finish_task(context_);
    return nullptr;
  }

  // Runs the ready branches that are bare waits, as most are, on the spot. Gives the first that is more, or
  // null if there is none or the task is gone.
  Line* next_branch(Fork& fork, Line& line) noexcept {
    if (!fork.visiting) {
      if (!fork.parent) fork.poll(line);
      if (task_.retimed) bitmap::set_range(fork.ready, 0, fork.branches.size());
      fork.carry = turn_.carry();
      fork.fork_mark = fork.branch_mark = turn_.seen().mark();
    }
    const std::size_t count = fork.branches.size();
    for (std::size_t from = std::exchange(fork.visiting, true) ? fork.cursor + 1 : 0; !fork.over; ++from) {
      turn_.seen().undo_since(std::exchange(fork.branch_mark, turn_.seen().mark()));
      turn_.carry() = fork.carry;
      if (from = bitmap::find(fork.ready, from, count); from == count) break;
      bitmap::clear(fork.ready, from);
      Line& branch = fork.branches[from];
      if (!branch.wait && !branch.top) continue;  // has ended
      if (!survives()) return nullptr;
      fork.cursor = static_cast<std::uint32_t>(from);
      if (branch.top || branch.wait->is_fork) return &branch;
      turn_.branch = &branch;
      if (after_poll(branch, poll_for(context_, *branch.wait, branch)) == &branch) finish(branch);
    }
    fork.visiting = false;
    return nullptr;
  }

  void close(Fork& fork) noexcept {
    turn_.seen().redo_since(fork.fork_mark);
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

const Line& running_line(const Context& context) noexcept {
  if (const Line* branch = context.runtime->turn.branch) return *branch;
  const Wait* wait = context.task->wait;
  if (!wait || !wait->is_fork || static_cast<const Fork*>(wait)->over) return *context.task;
  const auto& fork = static_cast<const Fork&>(*wait);
  return fork.branches[fork.cursor];  // which the hot loop has resumed
}

void walk_turn(Context& context, Begun begun, Poll poll) noexcept { TurnWalk{context}.run(begun, poll); }

void wake(Line& line) noexcept {
  Line* each = &line;
  for (; each->fork; each = each->fork->parent) {
    const auto index = static_cast<std::size_t>(each - each->fork->branches.data());
    if (bitmap::set(each->fork->ready, index)) return;  // then the way to it is marked already
  }
  auto& task = static_cast<TaskRecord&>(*each);
  Runtime& runtime = *task.scope->runtime;
  RunQueue& queue = runtime.state->scheduler.queue(task.phase);
  if (each != &line) queue.walk_next(task);
  wake_in(queue, task);
  runtime.turn.disturb();
}

Poll Fork::open(Line& line, std::span<Line> lines, std::span<std::uint64_t> words) noexcept {
  parent = &line;
  branches = lines;
  ready = words.data();
  unfinished = intact = static_cast<std::uint32_t>(lines.size());
  over = lines.empty();
  for (Line& branch : lines) branch.fork = this;
  bitmap::set_range(ready, 0, lines.size());
  return Poll::sleep;
}

}  // namespace takt::detail
