#pragma once

#include <cassert>
#include <cstdint>
#include <memory>
#include <source_location>
#include <string>
#include <string_view>

#include "arena/arena.hpp"
#include "scheduler/run_queue.hpp"
#include "takt/containers.hpp"
#include "takt/detail/box.hpp"
#include "takt/detail/chunked.hpp"
#include "takt/detail/list.hpp"
#include "takt/detail/owner.hpp"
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

/// A spawned task. It is linked among the tasks of its scope.
struct TaskRecord : Queued, Link<TaskRecord> {
  ScopeNode* scope = nullptr;
  union {
    Box<TaskExtras>* extras = nullptr;
    TaskRecord* next_free;
  };
  std::source_location site;
  std::uint64_t serial : 48 = 0;  // 0 while the record is free
  Phase phase : 8 = Phase::logic;
  bool held : 1 = false;       // wants a turn, but its scope is paused
  bool retimed : 1 = false;    // its scope's speed has changed, so every branch must check its timer
  bool running : 1 = false;    // a mark of `InUse`
  bool cancelled : 1 = false;  // and waits to be destroyed
  bool ending : 1 = false;     // its destructors are running
};

/// Records by index. They are reused but never freed, so a stale index or pointer is always safe to check.
class TaskTable {
 public:
  explicit TaskTable(Arena& arena) noexcept : records_(arena) {}

  [[nodiscard]] TaskRecord* find(std::uint32_t index, std::uint64_t serial) const noexcept {
    return index < used_ && records_[index].serial == serial ? &records_[index] : nullptr;
  }

  /// The record that the next task will have. Only this needs memory.
  TaskRecord& reserve() {
    if (!free_) [[unlikely]]
      add_record();
    return *free_;
  }

  void acquire(TaskRecord& reserved) noexcept {
    assert(&reserved == free_ && reserved.serial == 0);
    free_ = reserved.next_free;
  }

  void release(TaskRecord& task) noexcept {
    task.Link<TaskRecord>::unlink();
    task.serial = 0;
    task.held = task.retimed = task.cancelled = task.ending = false;
    task.next_free = std::exchange(free_, &task);
  }

  /// Fails unless just `live` records are in use, and all others are free.
  void validate(std::size_t live) const;

 private:
  void add_record();

  Chunked<TaskRecord, ArenaAllocator, 64> records_;
  std::uint32_t used_ = 0;
  TaskRecord* free_ = nullptr;
};

/// Makes them on first use.
TaskExtras& extras_of(TaskRecord& task);

/// Its given name, or that of its outermost coroutine. `outermost` stands in if that has been destroyed.
std::string_view name_view_of(const TaskRecord& task, std::source_location outermost = {});

inline std::string name_of(const TaskRecord& task, std::source_location outermost = {}) {
  return std::string{name_view_of(task, outermost)};
}

}  // namespace takt::detail
