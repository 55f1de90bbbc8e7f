#include "takt/detail/world/validate.hpp"

#include <unordered_set>
#include <vector>

#include "base/invariant.hpp"
#include "scheduler/bitmap.hpp"
#include "scopes/scope_tree.hpp"
#include "takt/world.hpp"
#include "tasks/runtime.hpp"
#include "tasks/turn.hpp"

namespace takt::detail {
namespace {

/// Each part checks itself. This checks that they agree with one another.
class Validator {
 public:
  explicit Validator(const Runtime& runtime) : runtime_(runtime), state_(*runtime.state) {}

  void run() {
    expect(!is_entered(runtime_) && !state_.scheduler.in_frame(), "the world is between steps");
    runtime_.arena.validate();
    free_ = runtime_.arena.free_blocks();
    state_.teardown.validate();
    state_.members.validate();
    state_.watches.validate();
    for_each_scope_downwards(*runtime_.root, [&](const ScopeNode& scope) { check(scope); });

    std::size_t queued = 0;
    for (const RunQueue& queue : state_.scheduler.queues()) {
      queue.validate();
      queued += queue.task_count();
    }
    expect(queued == tasks_, "the queues and the scopes have the same tasks");
    state_.tasks.validate(tasks_);

    state_.scheduler.timers().for_each_list([&](const List<Line>& sleepers) {
      expect(sleepers.is_whole(), "the timer wheel's lists are whole");
      for (const Line& line : sleepers)
        expect(linked_.erase(&line) == 1, "a timer is that of a waiting line");
    });
    expect(linked_.empty(), "a line that has a timer is in the wheel");
  }

 private:
  template <class T>
  void check_live(const T& object) const {
    runtime_.arena.validate_live(free_, &object, sizeof object);
  }

  static void check_owner(const Owner& owner) {
    expect(owner.held().is_whole(), "an owner's list is whole");
    for (const Owner& held : owner.held()) {
      expect(held.holder() == &owner && held.serial() > owner.serial(),
             "an owner is older than what it holds");
      if (held.kind() == Owner::Kind::pool) check_owner(held);
    }
  }

  void check(const ScopeNode& scope) {
    if (runtime_.arena.contains(&scope)) check_live(scope);
    check_owner(scope);
    Members::validate(scope);
    expect(scope.runtime == &runtime_, "a scope is of its world");
    expect(scope.closing == 0 && scope.emptied == 0, "no scope is closing between steps");
    expect(scope.children.is_whole() && scope.tasks.is_whole() && scope.objects.is_whole() &&
               (!scope.details ||
                (scope.details->value.pauses.is_whole() && scope.details->value.joiners.is_whole())),
           "a scope's lists are whole");
    for (const Object& object : scope.objects) check_live(object);
    for (const ScopeNode& child : scope.children)
      expect(child.parent == &scope && child.serial() > scope.serial(), "a scope is older than its children");

    std::size_t count = 0;
    for (const TaskRecord& task : scope.tasks) {
      expect(task.scope == &scope && task.serial > scope.serial(), "a scope is older than its tasks");
      check(task);
      ++count;
    }
    expect(count == scope.task_count, "a scope counts its tasks");
    tasks_ += count;
  }

  // The one that the hot loop may resume directly.
  static const void* next_coroutine(const TaskRecord& task) {
    const Line* line =
        task.wait && task.wait->is_fork ? sole_branch(static_cast<const Fork&>(*task.wait)) : &task;
    return line && !line->wait ? line->top->coroutine().address() : nullptr;
  }

  void check(const TaskRecord& task) {
    check_live(task);
    expect(state_.tasks.find(task.index, task.serial) == &task, "a task is in the table");
    expect(!task.ending && !task.running && (task.top || task.wait), "between steps a task is suspended");
    if (task.extras) check_owner(task.extras->value);

    const RunQueue& queue = state_.scheduler.queues()[static_cast<std::size_t>(task.phase)];
    expect(task.place < queue.size() && queue.task_at(task.place) == &task,
           "a task is in its place in the queue");
    expect(queue.begins_with(task, next_coroutine(task)), "a slot says how its task's next turn begins");
    const bool ready = queue.is_ready(task.place);
    expect(task.scope->clock.paused() ? !ready : !task.held, "just the paused tasks are held back");
    check_lines(task, ready || task.held);
  }

  void check_lines(const TaskRecord& task, bool wants_turn) {
    for (std::vector<std::pair<const Line*, bool>> open{{&task, wants_turn}}; !open.empty();) {
      const auto [line, ready] = open.back();
      open.pop_back();
      for (const Promise* promise = line->top; promise; promise = promise->caller) check_live(*promise);
      expect(ready || line->wait || !line->top, "a line that waits for nothing has a turn");
      if (line->linked() && (line != &task || !task.cancelled)) linked_.insert(line);
      if (!line->wait || !line->wait->is_fork) continue;

      const auto& fork = static_cast<const Fork&>(*line->wait);
      if (!fork.parent) continue;  // its first poll is yet to come
      expect(fork.parent == line && !fork.visiting && !fork.over, "an open fork hangs from its line");
      std::size_t unfinished = 0;
      for (std::size_t index = 0; index < fork.branches.size(); ++index) {
        const Line& branch = fork.branches[index];
        const bool woken = (fork.ready[index / 64] & bitmap::bit(index)) != 0;
        expect(branch.fork == &fork, "a branch knows its fork");
        if (!branch.top && !branch.wait) continue;
        expect(ready || !woken, "the way to a woken branch is marked");
        open.emplace_back(&branch, woken);
        ++unfinished;
      }
      expect(unfinished == fork.unfinished, "a fork counts its branches");
    }
  }

  const Runtime& runtime_;
  const State& state_;
  std::vector<FreeRanges::Range> free_;
  std::unordered_set<const Line*> linked_;
  std::size_t tasks_ = 0;
};

}  // namespace

void validate(const World& world) { Validator{runtime_of(world)}.run(); }

}  // namespace takt::detail
