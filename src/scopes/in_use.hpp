#pragma once

#include <cstdint>

#include "takt/detail/scopes/owner.hpp"
#include "tasks/task_record.hpp"

namespace takt::detail {

/// What owns running code, however remotely: all that can be reached upwards from this thread's contexts and
/// pins. It marks them while it lives, so no other code may run meanwhile.
///
/// Owners are older than what they own. So the search leaves out all that is older than `oldest`, a serial,
/// and only what is no older may be asked about.
class InUse {
 public:
  InUse(Runtime& runtime, std::uint64_t oldest) noexcept;
  InUse(const InUse&) = delete;
  InUse& operator=(const InUse&) = delete;
  ~InUse();

  [[nodiscard]] bool has(const Owner& owner) const noexcept { return owner.next_in_use_ != nullptr; }
  [[nodiscard]] bool has(const TaskRecord& task) const noexcept {
    return task.running || (task.extras && has(task.extras->value));
  }

 private:
  void mark(Owner* owner) noexcept;
  void mark_running_tasks(bool running) const noexcept;

  Runtime& runtime_;
  std::uint64_t oldest_;
  Owner* first_ = nullptr;  // the marked ones are a list, whose last points to itself
  Owner* last_ = nullptr;
};

}  // namespace takt::detail
