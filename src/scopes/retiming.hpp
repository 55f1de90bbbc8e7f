#pragma once

#include "takt/detail/base/list.hpp"
#include "takt/detail/scopes/scope_node.hpp"

namespace takt::detail {

class Members;
class Scheduler;

/// The scopes whose pause or speed changes before the next frame.
class Retiming {
 public:
  void request(ScopeDetails& scope) noexcept { scopes_.push(scope); }
  /// For scopes that have passed to another parent. They may have no details, and this must not allocate.
  void request_all() noexcept { all_ = true; }

  /// Sets their clocks and those of the scopes below, and holds back or wakes their tasks.
  void apply(ScopeNode& root, Scheduler& scheduler, Members& members) noexcept;

 private:
  List<ScopeDetails> scopes_;
  bool all_ = false;
};

}  // namespace takt::detail
