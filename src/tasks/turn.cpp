#include "tasks/turn.hpp"

#include <algorithm>

#include "exceptions.hpp"
#include "scheduler/bitmap.hpp"
#include "takt/detail/promise.hpp"
#include "takt/detail/running.hpp"
#include "tasks/lifetime.hpp"

namespace takt::detail {
namespace {

/// One turn of one task: a depth-first walk over those of its lines that are ready.
///
/// Each step gives the line to go on with, or null when the turn is over. All that the walk must remember
/// lies in the forks, so it does not recurse, and the task can be destroyed between any two steps.
class TurnWalk {
 public:
  explicit TurnWalk(Context& context) noexcept
      : context_(context), runtime_(*context.runtime), turn_(runtime_.turn), task_(*context.task) {}

  void run(bool resumed) noexcept {
    RunQueue& queue = runtime_.state->queue_of(task_);
    bitmap::clear(queue.ready(), task_.place);

    for (Line* line = resumed ? after_resume(task_) : &task_; line;) {
      turn_.branch = line->fork ? line : nullptr;
      line = advance(*line);
    }

    turn_.branch = nullptr;
    if (survives()) {
      queue[task_.place].resume = task_.wait ? nullptr : task_.top;
      task_.retimed = false;
    }
    turn_.met.end_turn();
    turn_.carry = 0;
    turn_.throwing = false;
    if (turn_.exception) turn_.exception = nullptr;
  }

 private:
  Line* advance(Line& line) noexcept {
    if (Wait* wait = line.wait) {
      if (wait->is_fork) {
        auto& fork = static_cast<Fork&>(*wait);
        if (Line* branch = next_branch(fork, line)) return survives() ? branch : nullptr;
        if (!fork.over) return leave(line);
        close(fork);
      } else {
        Poll poll = Poll::done;
        attempt([&] { poll = wait->poll(line); }, [&] { note_exception(turn_); });
        if (poll == Poll::again) wake(line);
        if (poll != Poll::done) return leave(line);
        if (!task_.cancelled) line.unlink();  // it may have been polled before its timer fired
      }
      line.wait = nullptr;
    }
    return line.top ? resume(line) : finish(line);
  }

  Line* resume(Line& line) noexcept {
    Promise& promise = *line.top;
    if (std::exchange(turn_.throwing, false)) promise.wait->failed = true;
    promise.wait = nullptr;
    promise.coroutine().resume();
    return after_resume(line);
  }

  Line* after_resume(Line& line) noexcept {
    Promise& promise = *line.top;
    if (promise.coroutine().done()) {
      line.top = promise.caller;
      promise.coroutine().destroy();
      return &line;
    }
    if (!survives()) return nullptr;
    line.wait = promise.wait;
    if (line.wait) return &line;
    wake(line);
    return leave(line);
  }

  // The line has done all that it can in this frame.
  static Line* leave(const Line& line) noexcept { return line.fork ? line.fork->parent : nullptr; }

  // The line has ended.
  Line* finish(const Line& line) noexcept {
    if (Fork* fork = line.fork) {
      fork->over = --fork->unfinished == 0 || fork->ends == Fork::Ends::with_first || turn_.throwing;
      return fork->parent;
    }
    if (turn_.throwing) report();
    end_task();
    return nullptr;
  }

  Line* next_branch(Fork& fork, Line& line) noexcept {
    std::size_t from = 0;
    if (fork.visiting) {
      if (fork.over) return nullptr;
      turn_.met.undo_since(fork.branch_mark);
      turn_.carry = fork.carry;
      from = fork.cursor + 1;
    } else {
      if (!fork.parent) fork.poll(line);
      if (task_.retimed) std::fill_n(fork.ready, Fork::words_for(fork.branches.size()), ~std::uint64_t{0});
      fork.carry = turn_.carry;
      fork.fork_mark = turn_.met.mark();
    }

    const std::size_t count = fork.branches.size();
    for (; (fork.cursor = bitmap::find(fork.ready, from, count)) < count; from = fork.cursor + 1) {
      bitmap::clear(fork.ready, fork.cursor);
      Line& branch = fork.branches[fork.cursor];
      if (!branch.wait && !branch.top) continue;  // has ended
      fork.visiting = true;
      fork.branch_mark = turn_.met.mark();
      return &branch;
    }
    fork.visiting = false;
    return nullptr;
  }

  void close(Fork& fork) noexcept {
    turn_.met.redo_since(fork.fork_mark);
    while (fork.intact > 0) unwind(fork.branches[--fork.intact]);
  }

  // Carries out the cancellations that had to wait for the task to stop. False if the task is gone.
  bool survives() noexcept {
    if (!context_.task) return false;
    if (runtime_.doomed_tasks.empty()) return true;
    if (task_.cancelled) {
      end_task();
      return false;
    }
    // Only an owner was cancelled. Its scope most likely takes this task along.
    const std::uint64_t serial = task_.serial;
    context_.task = nullptr;
    destroy_doomed(runtime_);
    if (task_.serial == serial) context_.task = &task_;
    return context_.task != nullptr;
  }

  void end_task() noexcept {
    context_.task = nullptr;
    destroy_task(task_);
    destroy_doomed(runtime_);
  }

  void report() noexcept {
    const Bookkeeping bookkeeping;
    runtime_.failures.push_back({.message = message_of(turn_.exception),
                                 .frame = runtime_.state->frame,
                                 .task = name_of(task_, turn_.trace.back()),
                                 .spawned_at = task_.site,
                                 .awaits = std::move(turn_.trace),
                                 .exception = turn_.exception});
  }

  Context& context_;
  Runtime& runtime_;
  Turn& turn_;
  TaskRecord& task_;
};

}  // namespace

void take_turn(Context& context, bool resumed) noexcept { TurnWalk{context}.run(resumed); }

void note_exception(Turn& turn) noexcept {
  // The same exception again means that it is passing through one more coroutine.
  if (std::exchange(turn.exception, std::current_exception()) != std::current_exception()) turn.trace.clear();
  turn.throwing = true;
}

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
  bitmap::set(runtime.state->queue_of(task).ready(), task.place);
  runtime.disturbed = true;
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
