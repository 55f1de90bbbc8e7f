#include "platform/loop.hpp"

#include <chrono>

#include "platform/sdl.hpp"

namespace takt::host {

// NOLINTNEXTLINE(performance-unnecessary-value-param): a browser's loop keeps it
int loop(std::function<std::optional<int>()> tick) {
  using std::chrono::steady_clock;
  for (;;) {
    const steady_clock::time_point start = steady_clock::now();
    if (const std::optional<int> status = tick()) return *status;
    // A hidden window does not wait for the display.
    if (steady_clock::now() - start < std::chrono::milliseconds{1}) SDL_Delay(1);
  }
}

}  // namespace takt::host
