#pragma once

#include <chrono>
#include <cstdint>

namespace takt {

/// Any `std::chrono` duration converts to this.
using Seconds = std::chrono::duration<double>;

/// The number of unpaused frames that the current scope has begun: 1 in the first frame of its life.
[[nodiscard]] std::int64_t frame();

/// The length of this frame in seconds, scaled by the current scope's speed.
[[nodiscard]] double dt();

}  // namespace takt
