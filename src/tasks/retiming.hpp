#pragma once

#include "takt/detail/list.hpp"
#include "takt/detail/scope_node.hpp"

namespace takt::detail {

class Members;
class Scheduler;

/// The scopes whose pause or speed changes before the next frame.
class Retiming {
 public:
  void request(ScopeNode& scope) noexcept { scopes_.push(scope); }

  /// Sets their clocks and those of the scopes below, and holds back or wakes their tasks.
  void apply(Scheduler& scheduler, Members& members) noexcept;

 private:
  List<ScopeNode, Retimed> scopes_;
};

}  // namespace takt::detail
