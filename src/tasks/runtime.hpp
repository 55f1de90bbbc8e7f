#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <source_location>
#include <vector>

#include "arena/arena.hpp"
#include "scheduler/run_queue.hpp"
#include "scheduler/timer_wheel.hpp"
#include "takt/detail/context.hpp"
#include "takt/detail/member.hpp"
#include "takt/detail/scope_node.hpp"
#include "takt/error.hpp"
#include "takt/phase.hpp"
#include "tasks/function_names.hpp"
#include "tasks/met_log.hpp"
#include "tasks/task_record.hpp"
#include "tasks/watch_list.hpp"

namespace takt {
class Executor;
class Observer;
}  // namespace takt

namespace takt::detail {

/// A part of a sequence that may or may not be skipped; see skip.hpp.
class SkipMark;

/// The part of the runtime that lies in the arena, and so rewinds.
struct State {
  State(Arena& arena, std::uint64_t& last_watch) noexcept
      : queues{RunQueue{arena}, RunQueue{arena}, RunQueue{arena}, RunQueue{arena}},
        tasks(arena),
        watches(arena, last_watch) {}

  RunQueue& queue_of(const TaskRecord& task) noexcept { return queues[static_cast<std::size_t>(task.phase)]; }

  std::int64_t frame = 0;
  std::array<RunQueue, phase_count> queues;
  TaskTable tasks;
  List<Member, Busy> busy_pools;
  List<Member, Busy> busy_signals;
  List<ScopeNode, Retimed> retimed_scopes;
  WatchList watches;
  std::uint64_t generation = 0;
  List<SkipMark> skip_marks;
  std::size_t container_blocks = 0;
  TimerWheel timers;
};

/// What lasts for one task's turn.
struct Turn {
  static constexpr std::int64_t no_alarm = std::int64_t{1} << 52U;

  Line* branch = nullptr;         // the running line, if it is not the task's own
  Wait* awaited = nullptr;        // by the coroutine that has just stopped
  double carry = 0;               // in frames: what the `wait` that ended in this turn left over
  std::int64_t alarm = no_alarm;  // the fewest frames for which the wait being polled has asked to sleep
  MetLog met;
  bool throwing = false;  // `exception` has yet to reach a coroutine
  std::exception_ptr exception;
  std::vector<std::source_location> trace;  // the coroutines that `exception` has left
};

/// Marks a scope, for as long as it is being cancelled.
struct Closing;

/// The buffers of parallel systems.
struct Workspace;

[[noreturn]] void fail_frozen(const char* action);
[[noreturn]] void fatal_frozen(const char* action) noexcept;

/// The part of a world that does not rewind. It lives until the last handle or snapshot is gone.
struct Runtime {
  Runtime(std::size_t memory_limit, int rate);

  /// Ends the world, whose root scope is gone. The arena stays while a container still has memory in it.
  void close() noexcept;

  /// Any thread may call these. An atomic costs a sixth of a spawn, so one that has the world to itself
  /// counts in `own_references`, which `close` adds to the others.
  void retain() noexcept;
  void release() noexcept;
  [[nodiscard]] bool entered_alone() const noexcept;

  /// Call one of these before any change: the second where an exception cannot pass.
  void check_thawed(const char* action) const {
    if (frozen) [[unlikely]]
      fail_frozen(action);
  }
  void require_thawed(const char* action) const noexcept {
    if (frozen) [[unlikely]]
      fatal_frozen(action);
  }

  /// Counts an object that a restore would miss, if it lies outside the arena.
  void count_outsider(std::ptrdiff_t& counter, const void* object, int change) const noexcept {
    if (!arena.contains(object)) counter += change;
  }

  Arena arena;
  std::uint64_t last_watch = 0;  // never rewound, like `last_serial`
  State* state;                  // null once the world is gone
  ScopeNode* root = nullptr;
  int frames_per_second;
  Executor* executor = nullptr;
  std::shared_ptr<Workspace> workspace;  // shared only so that its type can stay unknown here
  bool disturbed = false;         // more than `next_frame()` has happened since the scheduler last looked
  bool frozen = false;            // see `Frozen`; it changes only while a single thread has the world
  bool in_frame = false;          // from the start of the first phase to the end of the last
  std::uint64_t last_serial = 0;  // never rewound, so no two tasks of any timeline share a serial

  Turn turn;
  Closing* closing = nullptr;
  List<Line> doomed_tasks;  // cancelled while they, or tasks they own, were running
  List<Object> doomed_objects;
  std::vector<Failure> failures;
  List<Observer> observers;
  FunctionNames function_names;

  struct {
    std::ptrdiff_t signals = 0, pools = 0, scopes = 0, pauses = 0;
  } outsiders;
  std::size_t stranded_blocks = 0;  // of containers that outlive the world
  std::atomic<std::size_t> references = open_bias;
  std::size_t own_references = 0;
  static constexpr std::size_t open_bias = SIZE_MAX / 2;  // keeps the first from reaching 0 meanwhile
};

/// The only hidden state. It is defined once, in the compiled library, and no header names it.
extern constinit thread_local Context* current_context;

inline ScopeNode& scope_of(const Context& context) noexcept {
  return context.task ? *context.task->scope : *context.scope;
}

/// Only for code that runs inside a task's turn.
inline Runtime& running_runtime() noexcept { return *current_context->runtime; }

}  // namespace takt::detail
