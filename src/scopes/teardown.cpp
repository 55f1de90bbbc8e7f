#include "scopes/teardown.hpp"

#include <utility>

#include "base/invariant.hpp"
#include "scopes/in_use.hpp"
#include "scopes/scope_tree.hpp"
#include "takt/scope.hpp"
#include "tasks/runtime.hpp"
#include "tasks/task_life.hpp"

namespace takt::detail {
namespace {

// Appends to a list of tasks. They leave the timer wheel for it.
class Appender {
 public:
  explicit Appender(List<Line>& list) noexcept : list_(list) {}

  void append(Line& line) noexcept {
    line.unlink();
    if (!last_)
      for (Line& each : list_) last_ = &each;
    last_ ? line.link_after(*last_) : list_.push(line);
    last_ = &line;
  }

 private:
  List<Line>& list_;
  Line* last_ = nullptr;
};

bool is_in_use(const TaskRecord& task) noexcept { return InUse{*task.scope->runtime, task.serial}.has(task); }

void count_closing(ScopeNode& top, std::int64_t change) noexcept {
  for_each_scope_downwards(top, [&](ScopeNode& scope) {
    scope.closing = static_cast<std::uint32_t>(scope.closing + change) & 0x7fff'ffff;
  });
}

}  // namespace

Teardown::Closing::Closing(ScopeNode& scope) noexcept
    : teardown_(scope.runtime->state->teardown),
      scope_(&scope),
      outer_(std::exchange(teardown_.closings_, this)) {
  count_closing(scope, +1);
}

Teardown::Closing::~Closing() {
  teardown_.closings_ = outer_;
  if (scope_) count_closing(*scope_, -1);
}

Pin::Pin(Runtime& runtime, Owner& owner)
    : runtime_(runtime), owner_(owner), outer_(runtime.state->teardown.pins_) {
  check_writable(runtime, "Removing from a Pool");
  runtime.state->teardown.pins_ = this;
}

Pin::~Pin() {
  runtime_.state->teardown.pins_ = outer_;
  runtime_.state->teardown.settle(runtime_);
}

void Teardown::note_pending(Runtime& runtime) noexcept {
  pending_ = true;
  runtime.turn.disturb();
}

void Teardown::cancel(TaskRecord& task) noexcept {
  if (task.ending) return;
  Runtime& runtime = *task.scope->runtime;
  if (!is_in_use(task)) {
    destroy_task(task);
    settle(runtime);
  } else if (!task.cancelled) {
    task.cancelled = true;
    Appender{tasks_}.append(task);
    note_pending(runtime);
  }
}

void Teardown::cancel(ScopeNode& scope) noexcept {
  const Closing closing{scope};
  destroy_tasks(scope);
}

// Destructors may do anything to the tree, so the tasks are gathered before any of them runs.
void Teardown::destroy_tasks(ScopeNode& scope) noexcept {
  Runtime& runtime = *scope.runtime;
  List<Line> victims;
  {
    const InUse in_use{runtime, scope.serial()};
    Appender now{victims};
    Appender later{tasks_};
    // Those that can go now leave the pending list first, so that `later` has its true end.
    for_each_scope_upwards(scope, [&](ScopeNode& each) {
      for (TaskRecord& task : each.tasks)
        if (!in_use.has(task)) now.append(task);
    });
    if (in_use.has(scope))
      for_each_scope_upwards(scope, [&](ScopeNode& each) {
        for (TaskRecord& task : each.tasks) {
          if (!in_use.has(task) || task.ending || task.cancelled) continue;
          task.cancelled = true;
          later.append(task);
          note_pending(runtime);
        }
      });
  }
  while (Line* task = victims.pop()) destroy_task(static_cast<TaskRecord&>(*task));
  settle(runtime);
}

void Teardown::destroy(ScopeNode& scope) noexcept {
  Runtime& runtime = *scope.runtime;
  // Below an emptied scope all this has been done, and doing it again at each level would take quadratic
  // time.
  const bool in_use = !scope.emptied && InUse{runtime, scope.serial()}.has(scope);
  const Context context{scope};
  if (!scope.emptied) {
    count_closing(scope, +1);
    destroy_tasks(scope);
    if (!in_use) for_each_scope_downwards(scope, [](ScopeNode& each) { each.emptied = 1; });
  }

  if (in_use && !scope.objects.empty()) {
    List<Object> oldest_first;
    while (Object* object = scope.objects.pop()) oldest_first.push(*object);
    while (Object* object = oldest_first.pop()) objects_.push(*object);
    note_pending(runtime);
  }
  while (Object* object = scope.objects.pop()) object->destroy(runtime);
  if (!scope.parent) destroy_outsiders(scope);
  dissolve(scope, in_use);
}

// What is left under the root lies outside the arena and outlives the world, so it must let go of the arena.
void Teardown::destroy_outsiders(ScopeNode& root) noexcept {
  List<Member> abandoned;
  for (;;) {
    if (Member* member = root.members.front()) {
      abandoned.push(*member);
      member->abandon();
    } else if (ScopeNode* child = root.children.front()) {
      destroy(*child);
    } else {
      break;
    }
  }
  while (Member* member = abandoned.front()) member->move_to(nullptr);
}

// Hands all that outlives the scope to its parent, and takes it out of the world.
void Teardown::dissolve(ScopeNode& scope, bool in_use) noexcept {
  Runtime& runtime = *scope.runtime;
  ScopeNode* parent = scope.parent;
  if (scope.details) {
    while (PauseToken* pause = scope.details->value.pauses.front()) pause->drop();
    Listener::release_all(scope.details->value.joiners);
    std::exchange(scope.details, nullptr)->destroy(runtime);
  }
  while (Member* member = scope.members.front()) member->move_to(parent);
  while (ScopeNode* child = scope.children.front()) {
    child->parent = parent;
    parent->children.push(*child);
    count_closing(*child, std::int64_t{parent->closing} - scope.closing);
    for_each_scope_downwards(*child, [&](ScopeNode& each) { each.emptied = parent->emptied; });
    if (child->clock.paused() || scope.clock.speed() != parent->clock.speed())
      runtime.state->retiming.request_all();
  }
  while (TaskRecord* task = scope.tasks.front()) {
    task->scope = parent;
    parent->tasks.push(*task);
    ++parent->task_count;
  }
  scope.task_count = 0;

  for (Closing* closing = closings_; closing; closing = closing->outer_)
    if (closing->scope_ == &scope) closing->scope_ = nullptr;
  for (Context* context = in_use ? current_context : nullptr; context; context = context->outer)
    if (context->scope == &scope) context->scope = parent;

  runtime.state->watches.end_within(&scope, sizeof(Scope));
  runtime.outsiders.count(Outsiders::Kind::scope, &scope, -1);
  static_cast<Link<ScopeNode>&>(scope).unlink();
  scope.leave_tree();
  scope.runtime = nullptr;
  scope.parent = nullptr;
}

void Teardown::destroy_pending(Runtime& runtime) noexcept {
  while (Line* line = tasks_.front()) {
    auto& task = static_cast<TaskRecord&>(*line);
    if (is_in_use(task)) return;
    destroy_task(task);
  }
  // These have lost their place in the tree, so they wait until nothing runs.
  if (!objects_.empty() && is_idle(runtime)) {
    const Context context{*runtime.root};
    while (Object* object = objects_.pop()) object->destroy(runtime);
  }
  pending_ = !tasks_.empty() || !objects_.empty();
}

bool Teardown::is_idle(const Runtime& runtime) const noexcept {
  for (const Context* context = current_context; context; context = context->outer) {
    if (context->runtime != &runtime) continue;
    if (context->task || context->object || context->pool || context->scope != runtime.root) return false;
  }
  return pins_ == nullptr;
}

void Teardown::validate() const {
  expect(!closings_ && !pins_, "no cancellation is under way between steps");
  expect(pending_ || (tasks_.empty() && objects_.empty()),
         "what waits to be destroyed is known to be pending");
  for (const Line& line : tasks_)
    expect(static_cast<const TaskRecord&>(line).cancelled, "a pending task is cancelled");
}

}  // namespace takt::detail
