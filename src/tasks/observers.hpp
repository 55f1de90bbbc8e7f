#pragma once

#include "takt/detail/running.hpp"
#include "takt/observer.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

/// Calls `event` on each of the world's observers.
template <class Event, class... Args>
void notify(const Runtime& runtime, Event event, Args... args) noexcept {
  if (runtime.observers.empty()) return;
  const Bookkeeping bookkeeping;
  for (Observer& observer : runtime.observers) (observer.*event)(args...);
}

}  // namespace takt::detail
