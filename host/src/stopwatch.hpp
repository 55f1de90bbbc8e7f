#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <ostream>

#include "takt/defer.hpp"

namespace takt::host {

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

  friend std::ostream& operator<<(std::ostream& out, const Stopwatch& watch) {
    if (watch.laps_ == 0) return out << "no frames";
    return out << watch.total_.count() / static_cast<double>(watch.laps_) << " ms a frame, and "
               << watch.worst_.count() << " ms at worst, in " << watch.laps_ << " frames";
  }

 private:
  using Milliseconds = std::chrono::duration<double, std::milli>;

  Milliseconds total_{};
  Milliseconds worst_{};
  std::int64_t laps_ = 0;
};

}  // namespace takt::host
