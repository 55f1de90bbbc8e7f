#pragma once

#include "takt/detail/tasks/probe.hpp"
#include "takt/detail/tasks/running.hpp"

namespace takt::detail {

/// A world's observers.
class Probes {
 public:
  void add(Probe& probe) noexcept { probes_.push(probe); }
  void clear() noexcept { probes_.clear(); }
  [[nodiscard]] bool empty() const noexcept { return probes_.empty(); }

  /// Calls `event` on each.
  template <class Event, class... Args>
  void notify(Event event, Args&&... args) const noexcept {
    if (empty()) return;
    const Bookkeeping bookkeeping;
    for (Probe& probe : probes_) (probe.*event)(args...);
  }

 private:
  List<Probe> probes_;
};

}  // namespace takt::detail
