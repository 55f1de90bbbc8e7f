#pragma once

#include <cassert>
#include <cstdint>
#include <source_location>
#include <string>
#include <string_view>

#include "arena/arena.hpp"
#include "scheduler/run_queue.hpp"
#include "takt/containers.hpp"
#include "takt/detail/base/chunked.hpp"
#include "takt/detail/base/list.hpp"
#include "takt/detail/scopes/box.hpp"
#include "takt/detail/scopes/owner.hpp"
#include "takt/detail/scopes/scope_node.hpp"
#include "takt/phase.hpp"

namespace takt::detail {

/// What only some tasks have. As an owner, it holds the scopes and pools among the task's locals.
struct TaskExtras : Owner {
  explicit TaskExtras(TaskRecord& of) noexcept : Owner(Kind::task), task(of) {}

  TaskRecord& task;
  Owned<> kept;  // the callable and its temporary arguments
  Owned<Box<string>> name;
  List<Listener> joiners;
};

/// One word of a task's record, which is written whole when the task starts and ends.
struct TaskMarks {
  Phase phase : 8 = Phase::input;
  bool held : 1 = false;       // wants a turn, but its scope is paused
  bool retimed : 1 = false;    // its scope's speed has changed, so every branch must check its timer
  bool running : 1 = false;    // a mark of `InUse`
  bool cancelled : 1 = false;  // and waits to be destroyed
  bool ending : 1 = false;     // its destructors are running
  bool of_actor : 1 = false;   // its end is told to the pool that holds its scope
  std::uint8_t unused : 2 = 0;
  std::uint64_t serial : 48 = 0;  // 0 while the record is free
};

/// A spawned task. It is linked among the tasks of its scope.
struct TaskRecord : Queued, TaskMarks, Link<TaskRecord> {
  ScopeNode* scope = nullptr;
  union {
    Box<TaskExtras>* extras = nullptr;
    TaskRecord* next_free;
  };
  std::source_location site;
};

/// Gives the task a turn or, in a paused scope, holds that back.
inline void wake_in(RunQueue& queue, TaskRecord& task) noexcept {
  if (task.scope->clock.paused()) [[unlikely]] {
    task.held = true;
  } else {
    bitmap::set(queue.ready(), task.place);
  }
}

/// Records by index. They are reused but never freed, so a stale index or pointer is always safe to check.
class TaskTable {
 public:
  explicit TaskTable(Arena& arena) noexcept : records_(arena) {}

  [[nodiscard]] TaskRecord* find(std::uint32_t index, std::uint64_t serial) const noexcept {
    return index < used_ && records_[index].serial == serial ? &records_[index] : nullptr;
  }

  [[nodiscard]] bool has_free() const noexcept { return free_ != nullptr; }

  /// Only this needs memory.
  void reserve();
  /// The record that the next task will have.
  [[nodiscard]] TaskRecord& reserved() const noexcept { return *free_; }

  void acquire(TaskRecord& reserved) noexcept {
    assert(&reserved == free_ && reserved.serial == 0);
    free_ = reserved.next_free;
  }

  void release(TaskRecord& task) noexcept {
    task.Link<TaskRecord>::unlink();
    static_cast<TaskMarks&>(task) = {};
    task.next_free = std::exchange(free_, &task);
  }

  /// Fails unless just `live` records are in use, and all others are free.
  void validate(std::size_t live) const;

 private:
  Chunked<TaskRecord, ArenaAllocator, 64> records_;
  std::uint32_t used_ = 0;
  TaskRecord* free_ = nullptr;
};

/// Makes them on first use.
TaskExtras& extras_of(TaskRecord& task);

/// Its given name, its actor's, or that of its outermost coroutine. `outermost` stands in if that has been
/// destroyed.
std::string_view name_view_of(const TaskRecord& task, std::source_location outermost = {});

inline std::string name_of(const TaskRecord& task, std::source_location outermost = {}) {
  return std::string{name_view_of(task, outermost)};
}

}  // namespace takt::detail
