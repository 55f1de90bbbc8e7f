#pragma once

#include "takt/detail/tasks/context.hpp"

namespace takt::detail {

/// While it lives, any number of threads may read the scope's world, and whatever would change Takt's own
/// state there is an `Error` on every thread. A destructor cannot throw, so one that would is fatal.
///
/// Make it before the threads get their work, and end it after they are done. It nests, on any thread.
class Frozen {
 public:
  explicit Frozen(ScopeNode& scope) noexcept;
  Frozen(const Frozen&) = delete;
  Frozen& operator=(const Frozen&) = delete;
  ~Frozen();

  /// Makes the scope current on the calling thread, so that `frame()` and `dt()` give the same on all.
  [[nodiscard]] Context enter() const noexcept { return Context{*context_.scope}; }

 private:
  Context context_;
  bool outermost_;
};

}  // namespace takt::detail
