#pragma once

#include "takt/detail/base/list.hpp"
#include "takt/detail/scopes/box.hpp"
#include "takt/detail/scopes/scope_node.hpp"
#include "tasks/task_record.hpp"

namespace takt::detail {

/// The one place that decides whether something is destroyed now or must wait.
///
/// Nothing is destroyed while it is `InUse`. It becomes pending instead, and `settle` destroys it later: when
/// the running task stops at a `co_await`, or a cancellation or a phase ends.
class Teardown {
 public:
  /// While it lives, a spawn into the scope or below gives a dead handle. The scope may be destroyed
  /// meanwhile.
  class Closing {
   public:
    explicit Closing(ScopeNode& scope) noexcept;
    Closing(const Closing&) = delete;
    Closing& operator=(const Closing&) = delete;
    ~Closing();

   private:
    friend Teardown;

    Teardown& teardown_;
    ScopeNode* scope_;  // null once it is destroyed
    Closing* outer_;
  };

  void cancel(TaskRecord& task) noexcept;

  /// Cancels all tasks in and below a scope.
  void cancel(ScopeNode& scope) noexcept;

  /// Cancels them, destroys what the scope made, and hands what is left to its parent. The scope's own memory
  /// cannot wait, as it is a destructor that calls this.
  void destroy(ScopeNode& scope) noexcept;

  [[nodiscard]] bool pending() const noexcept { return pending_; }

  /// Destroys what is pending and no longer in use.
  void settle(Runtime& runtime) noexcept {
    if (pending_) [[unlikely]]
      destroy_pending(runtime);
  }

  [[nodiscard]] const Pin* pins() const noexcept { return pins_; }

  /// Between steps.
  void validate() const;

 private:
  friend class Pin;

  void destroy_tasks(ScopeNode& scope) noexcept;
  void destroy_pending(Runtime& runtime) noexcept;
  void destroy_outsiders(ScopeNode& root) noexcept;
  void dissolve(ScopeNode& scope, bool in_use) noexcept;
  void note_pending(Runtime& runtime) noexcept;
  [[nodiscard]] bool is_idle(const Runtime& runtime) const noexcept;

  bool pending_ = false;
  List<Line> tasks_;      // in the order in which they were cancelled
  List<Object> objects_;  // of scopes that were destroyed while in use
  Closing* closings_ = nullptr;
  const Pin* pins_ = nullptr;
};

}  // namespace takt::detail
