#pragma once

#include <cstdint>

#include "takt/time.hpp"

namespace takt::net {

/// How a network game is going on this machine. The counts are since the session began.
struct Statistics {
  Seconds round_trip{};    ///< to the listener or, there, to the farthest player
  int input_delay = 0;     ///< in frames
  int rollback_depth = 0;  ///< how many frames the latest rollback took back
  std::int64_t rollbacks = 0;
  std::int64_t frames_rolled_back = 0;
  std::int64_t stalls = 0;  ///< frames that were due, and could not run for want of input
  std::int64_t packets_sent = 0;
  std::int64_t bytes_sent = 0;       ///< without what the link adds
  std::int64_t packets_ignored = 0;  ///< too large, or not readable
};

}  // namespace takt::net
