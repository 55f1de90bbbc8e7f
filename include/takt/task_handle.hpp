#pragma once

#include <cstdint>

#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/tasks/context.hpp"
#include "takt/detail/tasks/world_ref.hpp"

namespace takt {
namespace detail {

class TaskEnd final : public Wait {
 public:
  explicit TaskEnd(TaskRecord* task);
  Poll poll(Line& line) override;
  [[nodiscard]] Awaited describe(const Clock& clock, std::int64_t now) const noexcept override;

 private:
  TaskRecord* task_;
  Listener listener_;
};

}  // namespace detail

/// A weak reference to a spawned task. It is safe to keep anywhere, even after the world is destroyed, and it
/// never refers to another task, not even after a restore. A default handle refers to no task.
///
/// `co_await handle` waits until the task has ended, for whatever reason. It completes at once if it already
/// has, and otherwise in the waiter's first turn after that.
class TaskHandle {
 public:
  TaskHandle() = default;
  explicit TaskHandle(detail::TaskRecord& task) noexcept;
  TaskHandle(detail::WorldRef world, std::uint32_t index) noexcept : world_(world), index_(index) {}

  /// True from `spawn` until the task has ended.
  [[nodiscard]] bool running() const noexcept { return find() != nullptr; }

  /// Destroys the task now, innermost coroutine first. If the caller is that task, or a task that it owns,
  /// this happens at the caller's next `co_await`. Does nothing to a task that has ended.
  void cancel() const;

 private:
  friend class WorldView;
  [[nodiscard]] detail::TaskRecord* find() const noexcept;
  friend detail::TaskEnd as_wait(const TaskHandle& handle) { return detail::TaskEnd{handle.find()}; }

  detail::WorldRef world_;  // by the task's serial
  std::uint32_t index_ = 0;
};

}  // namespace takt
