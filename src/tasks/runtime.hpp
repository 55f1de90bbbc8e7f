#pragma once

#include <cstddef>
#include <cstdint>

#include "arena/arena.hpp"
#include "errors/failure_log.hpp"
#include "errors/function_names.hpp"
#include "heap/world_heap.hpp"
#include "memory/directory.hpp"
#include "memory/held.hpp"
#include "memory/loans.hpp"
#include "scheduler/scheduler.hpp"
#include "scopes/members.hpp"
#include "scopes/outsiders.hpp"
#include "scopes/retiming.hpp"
#include "scopes/teardown.hpp"
#include "signals/watch_list.hpp"
#include "takt/detail/scopes/scope_node.hpp"
#include "takt/detail/tasks/context.hpp"
#include "takt/error.hpp"
#include "takt/rules.hpp"
#include "tasks/layer_states.hpp"
#include "tasks/probes.hpp"
#include "tasks/task_record.hpp"
#include "tasks/turn_state.hpp"

// A world is these two lists of parts. Each part has one job, and keeps its fields to itself.

namespace takt {
class Executor;
}

namespace takt::detail {

/// The parts that lie in the arena, and so rewind.
struct State {
  State(Arena& arena, const Listing& serials) noexcept
      : tasks(arena), scheduler(arena), watches(arena, serials) {}

  TaskTable tasks;
  Teardown teardown;
  Members members;
  Retiming retiming;
  RewoundStates layers;
  Scheduler scheduler;
  WatchList watches;
  HeapList heap;
  Rules rules = Rules::version_3;  // they may change before the first frame, and at a checkpoint
};

/// The parts that do not rewind. It lives as long as the world, or anything that has the world's memory.
struct Runtime {
  Runtime(std::size_t memory_limit, int rate, std::uint64_t first_seed, Executor* threads);

  /// Ends the world, whose root scope is gone. What still has its memory keeps `self`.
  void close(const std::shared_ptr<Runtime>& self) noexcept;

  Arena arena;
  const Listing listing{*this, arena};
  State* state;  // null once the world is gone
  ScopeNode* root = nullptr;
  const int frames_per_second;
  const std::uint64_t seed;
  Executor* const executor;
  bool in_simulation = false;  // which alone may step it
  bool frozen = false;         // only `Frozen` sets it, while a single thread has the world
  TurnState turn;

  // The border of the arena.
  WorldHeap heap{*this};
  Source source;
  Loans loans;
  Held held;
  Outsiders outsiders{arena};

  FailureLog failures;
  Probes probes;
  FunctionNames function_names;
  LocalStates layers;
};

/// The thread's innermost context. It is defined once, in the compiled library, and no public header names
/// it.
#ifdef __GLIBC__  // which has room for it even in a library that is loaded late. It is then one load, not a
                  // call
[[gnu::tls_model("initial-exec")]]
#endif
extern constinit thread_local Context* current_context;

inline ScopeNode& scope_of(const Context& context) noexcept {
  return context.task ? *context.task->scope : *context.scope;
}

/// Only for code that runs inside a task's turn.
inline Runtime& running_runtime() noexcept { return *current_context->runtime; }

/// The world whose logic runs, unless that has stepped `Outside`.
inline Runtime* logic_runtime() noexcept {
  return current_context && current_context->outside == 0 ? current_context->runtime : nullptr;
}

/// The world whose arena holds this address, or null. A scene library has an empty directory of its own, but
/// its code runs in a context.
inline Runtime* host_of(std::uintptr_t place) noexcept {
  if (current_context && current_context->runtime->source.covers(place)) return current_context->runtime;
  return world_at(place);
}

/// Whether the caller is the world's own code: a task, a parallel system, or a constructor or destructor that
/// Takt runs.
bool is_entered(const Runtime& runtime) noexcept;

/// The owner of a scope or pool that is constructed now, or null outside this world's code.
Owner* constructing_owner(Runtime& runtime);

/// As `check_writable`, where an exception cannot pass.
void require_writable(const Runtime& runtime, const char* action) noexcept;

}  // namespace takt::detail
