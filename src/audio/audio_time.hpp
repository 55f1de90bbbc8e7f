#pragma once

#include <cstdint>

#include "takt/time.hpp"
#include "tasks/runtime.hpp"

// Sound keeps to real time, so it counts a scope's unpaused frames and ignores its speed.

namespace takt::detail {

inline std::int64_t frames_run(const ScopeNode& scope) noexcept {
  return scope.clock.frame(scope.runtime->state->scheduler.frame());
}

inline Seconds length_of_frames(std::int64_t frames, const ScopeNode& scope) noexcept {
  return Seconds{static_cast<double>(frames) / scope.runtime->frames_per_second};
}

}  // namespace takt::detail
