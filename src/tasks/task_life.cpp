#include "tasks/task_life.hpp"

#include "takt/detail/tasks/actor_core.hpp"
#include "takt/detail/tasks/promise.hpp"
#include "takt/detail/tasks/spawn.hpp"

namespace takt::detail {
namespace {

// Enters a reserved record in the table and its scope.
inline void add_task(ScopeNode& scope, Runtime& runtime, TaskRecord& task, Phase phase,
                     std::source_location site) noexcept {
  runtime.state->tasks.acquire(task);
  static_cast<TaskMarks&>(task) = {.phase = phase,
                                   .serial = runtime.listing.next_serial() & 0xffff'ffff'ffff};
  task.scope = &scope;
  task.extras = nullptr;
  task.site = site;
  scope.tasks.push_unlinked(task);
  ++scope.task_count;
}

// Gives the queue once all is ready for one more task, or null if the scope takes none.
RunQueue* prepare_spawn(ScopeNode& scope, Phase phase) {
  Runtime& runtime = *scope.runtime;
  check_writable(runtime, "spawn()");
  if (static_cast<unsigned>(phase) >= phase_count)
    fail("TaskOptions::phase must be Phase::input, logic, physics or late.");
  if (scope.closing != 0) return nullptr;
  runtime.state->tasks.reserve();
  runtime.turn.disturb();  // the slots may move
  return &runtime.state->scheduler.queue_with_room(phase, runtime.arena);
}

void hold_if_paused(RunQueue& queue, TaskRecord& task) noexcept {
  task.held = task.scope->clock.paused();
  if (task.held) bitmap::clear(queue.ready(), task.place);
}

[[gnu::always_inline]] inline TaskHandle launch(ScopeNode& scope, RunQueue& queue, Phase phase,
                                                std::source_location site, Promise& coroutine) noexcept {
  Runtime& runtime = *scope.runtime;
  TaskRecord& task = runtime.state->tasks.reserved();
  add_task(scope, runtime, task, phase, site);
  const TaskHandle handle{runtime.listing.ref(task.serial), task.index};
  coroutine.caller = nullptr;
  task.top = &coroutine;
  queue.append(task, coroutine.coroutine());
  return handle;
}

[[gnu::noinline]] TaskHandle start_plain_task(ScopeNode& scope, Phase phase, std::source_location site,
                                              Promise* coroutine) {
  return start_task(scope, {.phase = phase, .site = site}, coroutine, {});
}

}  // namespace

TaskHandle start_task(ScopeNode& scope, const TaskOptions& options, Promise* coroutine, Owned<> kept) {
  Coroutine owned{coroutine};  // which `kept` outlasts
  check_startable(coroutine);
  RunQueue* queue = prepare_spawn(scope, options.phase);
  if (!queue) return {};
  TaskRecord& task = scope.runtime->state->tasks.reserved();
  Owned<Box<TaskExtras>> extras;
  if (kept || !options.name.empty()) extras = Box<TaskExtras>::make(scope, task);
  if (!options.name.empty()) extras->value.name = Box<string>::make(scope, options.name);

  const TaskHandle handle = launch(scope, *queue, options.phase, options.site, *owned.release());
  hold_if_paused(*queue, task);
  if (!extras) return handle;
  extras->value.kept = std::move(kept);
  extras->value.join_tree(nullptr, task.serial);
  task.extras = extras.release();
  return handle;
}

// If nothing is out of the ordinary, this takes a third of the time.
TaskHandle start_task(ScopeNode& scope, Phase phase, std::source_location site, Promise* coroutine) {
  const Runtime& runtime = *scope.runtime;
  if (coroutine && coroutine->home == &runtime && !runtime.frozen && scope.closing == 0 &&
      !scope.clock.paused() && static_cast<unsigned>(phase) < phase_count && runtime.state->tasks.has_free())
      [[likely]] {
    RunQueue& queue = runtime.state->scheduler.queue(phase);
    if (!queue.full()) [[likely]]
      return launch(scope, queue, phase, site, *coroutine);
  }
  return start_plain_task(scope, phase, site, coroutine);
}

void spawn_for_actor(ScopeNode& scope, Promise* coroutine, const std::source_location& site) {
  if (start_task(scope, Phase::logic, site, coroutine).running()) scope.tasks.front()->of_actor = true;
}

void spawn_for_actor(ScopeNode& scope, Wait& starter, const std::source_location& site) {
  RunQueue* queue = prepare_spawn(scope, Phase::logic);
  if (!queue) return;
  TaskRecord& task = scope.runtime->state->tasks.reserved();
  add_task(scope, *scope.runtime, task, Phase::logic, site);
  task.wait = &starter;
  task.of_actor = true;
  queue->append(task);
  hold_if_paused(*queue, task);
}

void unwind(Line& root) noexcept {
  for (Line* line = &root;;) {
    if (line->wait && line->wait->is_fork) {
      auto& fork = static_cast<Fork&>(*line->wait);
      if (fork.intact > 0) {
        line = &fork.branches[--fork.intact];
        continue;
      }
    }
    if (line->fork) line->unlink();
    if (line->wait) std::exchange(line->wait, nullptr)->withdraw();
    while (line->top) std::exchange(line->top, line->top->caller)->coroutine().destroy();
    if (line == &root) return;
    line = line->fork->parent;
  }
}

[[gnu::noinline]] void release_joiners(ScopeNode& scope) noexcept {
  if (scope.details) Listener::release_all(scope.details->value.joiners);
}

void destroy_task(TaskRecord& task) noexcept {
  assert(task.serial != 0 && !task.ending);
  Runtime& runtime = *task.scope->runtime;
  task.ending = true;
  {
    const Context context{task};
    unwind(task);
    if (task.extras) {
      task.extras->value.kept.reset();
      Listener::release_all(task.extras->value.joiners);
      std::exchange(task.extras, nullptr)->destroy(runtime);
    }
  }
  task.Link<Line>::unlink();  // only now, so that those which are pending after it go on waiting
  remove_task(task, *runtime.state, runtime.state->scheduler.queue(task.phase));
  runtime.turn.disturb();
}

void finish_task(Context& context) noexcept {
  Runtime& runtime = *context.runtime;
  TaskRecord& task = *context.task;
  if (const Unwinding& unwinding = runtime.turn.unwinding(); unwinding.active()) {
    const Bookkeeping bookkeeping;
    const std::source_location& outermost = unwinding.trace().empty() ? task.site : unwinding.trace().back();
    Failure failure = failure_of(runtime, unwinding.exception(), name_of(task, outermost), task.site);
    failure.awaits = unwinding.trace();
    runtime.failures.add(failure);
  }
  if (task.of_actor && !task.cancelled) {
    auto& holder = *static_cast<PoolOwner*>(task.scope->holder());
    holder.task_ended(holder.pool, scope_at(*task.scope));
  }
  context.task = nullptr;
  destroy_task(task);
  runtime.state->teardown.settle(runtime);
}

}  // namespace takt::detail
