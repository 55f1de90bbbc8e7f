#pragma once

#include <array>
#include <cstdint>

#include "takt/detail/list.hpp"
#include "takt/detail/wait.hpp"

namespace takt::detail {

/// Sleeping lines by the frame in which to wake them.
///
/// The wheel has one level. A line that sleeps for longer than a turn of it is woken early, finds that its
/// time has not come and sleeps again. Those early calls are spread out, so there is never a cascade.
class TimerWheel {
 public:
  void add(Line& line, std::int64_t now, std::int64_t ahead) noexcept {
    if (ahead >= span) {
      spread_ = (spread_ + 1) % (span / 2);
      ahead = (span / 2) + spread_;
    }
    due(now + ahead).push(line);
  }

  List<Line>& due(std::int64_t frame) noexcept { return buckets_[static_cast<std::size_t>(frame % span)]; }

 private:
  static constexpr std::int64_t span = 1024;

  std::array<List<Line>, span> buckets_;
  std::int64_t spread_ = 0;
};

}  // namespace takt::detail
