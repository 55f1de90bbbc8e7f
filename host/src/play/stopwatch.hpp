#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <sstream>
#include <string>
#include <utility>

#include "takt/defer.hpp"
#include "takt/time.hpp"

namespace takt::host {

class LapTimer {
 public:
  /// The time since the last call.
  Seconds lap() {
    const auto now = std::chrono::steady_clock::now();
    return now - std::exchange(last_, now);
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

/// The mean and the worst of many laps.
class Stopwatch {
 public:
  /// Times the rest of the caller's block.
  [[nodiscard]] auto lap() {
    return defer([this, start = std::chrono::steady_clock::now()] {
      const Milliseconds time = std::chrono::steady_clock::now() - start;
      total_ += time;
      worst_ = std::max(worst_, time);
      ++laps_;
    });
  }

  [[nodiscard]] std::string text() const {
    if (laps_ == 0) return "no frames";
    std::ostringstream out;
    out << total_.count() / static_cast<double>(laps_) << " ms a frame, and " << worst_.count()
        << " ms at worst, in " << laps_ << " frames";
    return out.str();
  }

 private:
  using Milliseconds = std::chrono::duration<double, std::milli>;

  Milliseconds total_{};
  Milliseconds worst_{};
  std::int64_t laps_ = 0;
};

}  // namespace takt::host
