#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "takt/phase.hpp"
#include "takt/task_handle.hpp"
#include "takt/watch.hpp"

// Read-only views of a world. A view is a pointer or two, and works nothing out until it is asked, so a tool
// pays only for the rows that it shows.
//
// A view, and any string_view from it, is valid until the world next changes: by a step, a restore, a spawn
// or a cancellation. To remember a task for longer, keep its `handle()`. Use views on the thread that steps.

namespace takt {

class World;
class ScopeView;

namespace detail {
struct WatchEntry;
}

/// One coroutine in a chain of awaits.
struct Await {
  std::string_view function;   ///< its plain name, such as "game::patrol"
  std::source_location where;  ///< its latest `co_await`, or its start if it has not run yet
};

/// A line of control: a task's own, or one branch of an `any`, `all` or `timeout`.
class LineView {
 public:
  /// Innermost first. Empty for a branch that is only a wait.
  [[nodiscard]] std::vector<Await> awaits() const;

  /// Text that completes "waits for ...", such as "42 more frames", "`door.opened`" or "any of 2 branches". A
  /// signal is shown by the name of a watch on it. Frames are those of the task's scope, at its present
  /// speed.
  [[nodiscard]] std::string waiting_for() const;

  /// In the order written. Empty unless the line waits for a combinator.
  [[nodiscard]] std::vector<LineView> branches() const;

  /// True for a branch of an `all` that is done.
  [[nodiscard]] bool ended() const noexcept;

 private:
  friend class TaskView;
  LineView(const detail::TaskRecord& task, const detail::Promise* top, const detail::Wait* wait) noexcept
      : task_(&task), top_(top), wait_(wait) {}

  const detail::TaskRecord* task_;
  const detail::Promise* top_;
  const detail::Wait* wait_;
};

/// A spawned task.
class TaskView {
 public:
  explicit TaskView(detail::TaskRecord& task) noexcept : task_(&task) {}

  /// Greater for a later spawn. No other task of this world ever has it, not even after a restore.
  [[nodiscard]] std::uint64_t id() const noexcept;
  [[nodiscard]] TaskHandle handle() const noexcept { return TaskHandle{*task_}; }

  /// `TaskOptions::name`, or else the name of the function. It is cheap enough to filter all tasks by.
  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] Phase phase() const noexcept;
  [[nodiscard]] std::source_location spawned_at() const noexcept;
  [[nodiscard]] ScopeView scope() const noexcept;
  [[nodiscard]] LineView line() const noexcept;

  /// The task with its awaits and branches, as it appears in `WorldView::text`.
  [[nodiscard]] std::string text() const;

 private:
  detail::TaskRecord* task_;
};

class ScopeView {
 public:
  explicit ScopeView(const detail::ScopeNode& scope) noexcept : scope_(&scope) {}

  /// Stays the same for as long as the scope lives, and differs from that of any other living scope.
  [[nodiscard]] std::uint64_t id() const noexcept;

  /// What `Scope::set_name` gave it. Failing that, "world" for the root and "scope" for the others.
  [[nodiscard]] std::string_view name() const noexcept;

  /// These two include what it inherits. A change shows once a step has applied it.
  [[nodiscard]] bool paused() const noexcept;
  [[nodiscard]] double speed() const noexcept;

  /// What `takt::frame()` gives in it.
  [[nodiscard]] std::int64_t frame() const noexcept;

  /// Empty for the root.
  [[nodiscard]] std::optional<ScopeView> parent() const noexcept;

  /// The task that constructed it outside `make`, as a local for example, if that task still runs.
  [[nodiscard]] std::optional<TaskView> holder() const noexcept;

  /// Both lists are oldest first. `tasks` and `task_count` leave out the tasks of child scopes, and
  /// `task_count` takes constant time.
  [[nodiscard]] std::vector<ScopeView> children() const;
  [[nodiscard]] std::vector<TaskView> tasks() const;
  [[nodiscard]] std::size_t task_count() const noexcept;

 private:
  const detail::ScopeNode* scope_;
};

/// A watched value. Unlike the other views, it stays valid until `WorldView::watch_revision` changes.
class WatchView {
 public:
  /// `pulse` and `boolean` are read as bool, `integer` as one of the two 64-bit types, and `real` as double.
  /// An enum is an integer.
  enum class Kind : std::uint8_t { pulse, boolean, integer, real };

  /// Greater for a later watch. No other watch of this world ever has it, not even after a restore.
  [[nodiscard]] std::uint64_t id() const noexcept;

  /// Two watches may have the same name.
  [[nodiscard]] std::string_view name() const noexcept;
  [[nodiscard]] Kind kind() const;

  /// Reads it now.
  [[nodiscard]] Reading::Value value() const;

 private:
  friend class WorldView;
  explicit WatchView(const detail::WatchEntry& watch) noexcept : watch_(&watch) {}

  const detail::WatchEntry* watch_;
};

/// The memory of a world's arena, in bytes. Each field is at most the next, except that memory is committed
/// in whole pages.
struct MemoryUse {
  std::size_t live = 0;       ///< in blocks that are in use
  std::size_t used = 0;       ///< with the small freed blocks between them: what a snapshot copies
  std::size_t committed = 0;  ///< taken from the system
  std::size_t limit = 0;      ///< `WorldOptions::memory_limit`
};

/// The view to start from. It is valid for as long as the world lives.
class WorldView {
 public:
  explicit WorldView(const World& world);

  [[nodiscard]] std::int64_t frame() const noexcept;
  [[nodiscard]] ScopeView root() const noexcept;
  [[nodiscard]] MemoryUse memory() const noexcept;

  /// All tasks, in the order in which a frame runs them. `task_count` takes constant time.
  [[nodiscard]] std::vector<TaskView> tasks() const;
  [[nodiscard]] std::size_t task_count() const noexcept;

  /// Empty if the task has ended, or is of another world.
  [[nodiscard]] std::optional<TaskView> find(const TaskHandle& handle) const noexcept;

  /// Oldest first.
  [[nodiscard]] std::vector<WatchView> watches() const;

  /// Equal numbers mean the same watches, across restores too. So fetch `watches()` only when this changes.
  [[nodiscard]] std::uint64_t watch_revision() const noexcept;

  /// All of the above for people to read. The layout may change between versions.
  [[nodiscard]] std::string text() const;

 private:
  detail::Runtime* runtime_;
};

/// Each writes the view's `text()`.
std::ostream& operator<<(std::ostream& out, const WorldView& world);
std::ostream& operator<<(std::ostream& out, const TaskView& task);

}  // namespace takt
