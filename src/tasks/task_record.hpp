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

/// A spawned task. It is linked among the tasks of its scope.
struct TaskRecord : Queued, Link<TaskRecord> {
  std::uint64_t serial = 0;  // 0 while the record is free
  ScopeNode* scope = nullptr;
  List<Listener> joiners;
  Object* kept = nullptr;  // the callable and its temporary arguments
  Box<string>* name = nullptr;
  std::source_location site;
  std::uint32_t index = 0;
  Phase phase = Phase::logic;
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

  TaskRecord& acquire() {
    if (TaskRecord* task = free_.pop()) return *task;
    if (used_ == records_.capacity()) records_.grow();
    records_[used_].index = used_;
    return records_[used_++];
  }

  void release(TaskRecord& task) noexcept {
    const std::uint32_t index = task.index;
    std::destroy_at(&task);
    std::construct_at(&task)->index = index;
    free_.push(task);
  }

 private:
  Chunked<TaskRecord, ArenaAllocator, 32> records_;
  std::uint32_t used_ = 0;
  List<TaskRecord> free_;
};

/// Its given name, or that of its outermost coroutine. `outermost` stands in if that has been destroyed.
std::string_view name_view_of(const TaskRecord& task, std::source_location outermost = {});

inline std::string name_of(const TaskRecord& task, std::source_location outermost = {}) {
  return std::string{name_view_of(task, outermost)};
}

}  // namespace takt::detail
