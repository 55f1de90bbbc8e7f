#pragma once

#include <cstdint>
#include <memory>
#include <source_location>
#include <string>
#include <string_view>

#include "arena/arena.hpp"
#include "scheduler/run_queue.hpp"
#include "takt/containers.hpp"
#include "takt/detail/chunked.hpp"
#include "takt/detail/context.hpp"
#include "takt/detail/list.hpp"
#include "takt/phase.hpp"

namespace takt::detail {

/// What only some tasks have.
struct TaskExtras {
  Owned<> kept{};  // the callable and its temporary arguments
  Owned<Box<string>> name{};
  List<Listener> joiners{};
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
  bool held : 1 = false;         // wants a turn, but its scope is paused
  bool retimed : 1 = false;      // its scope's speed has changed, so every branch must check its timer
  bool holds_scope : 1 = false;  // is the `holder` of some scope
  bool cancelled : 1 = false;
  bool ending : 1 = false;  // its destructors are running
};

/// Records by index. They are reused but never freed, so a stale index or pointer is always safe to check.
class TaskTable {
 public:
  explicit TaskTable(Arena& arena) noexcept : records_(arena) {}

  [[nodiscard]] TaskRecord* find(std::uint32_t index, std::uint64_t serial) const noexcept {
    return index < used_ && records_[index].serial == serial ? &records_[index] : nullptr;
  }

  void reserve_one() {
    if (!free_ && used_ == records_.capacity()) records_.grow();
  }

  TaskRecord& acquire() noexcept {
    if (free_) return *std::exchange(free_, free_->next_free);
    records_[used_].index = used_;
    return records_[used_++];
  }

  void release(TaskRecord& task) noexcept {
    task.Link<TaskRecord>::unlink();
    task.serial = 0;
    task.held = task.retimed = task.holds_scope = task.cancelled = task.ending = false;
    task.next_free = std::exchange(free_, &task);
  }

 private:
  Chunked<TaskRecord, ArenaAllocator, 64> records_;
  std::uint32_t used_ = 0;
  TaskRecord* free_ = nullptr;
};

/// Its given name, or that of its outermost coroutine. `outermost` stands in if that has been destroyed.
std::string_view name_view_of(const TaskRecord& task, std::source_location outermost = {});

inline std::string name_of(const TaskRecord& task, std::source_location outermost = {}) {
  return std::string{name_view_of(task, outermost)};
}

}  // namespace takt::detail
