#pragma once

#include <cstdint>
#include <ctime>
#include <map>
#include <string>
#include <takt/game.hpp>

namespace explorer_benchmark {

/// Seconds of the processor's time, which other load on the machine hardly changes.
class Stopwatch {
 public:
  [[nodiscard]] double seconds() const { return static_cast<double>(std::clock() - start_) / CLOCKS_PER_SEC; }

 private:
  std::clock_t start_ = std::clock();
};

struct BlindPlay {
  std::int64_t frames = 0;
  std::map<std::string, double> found;  ///< when it first met each fault's message, and "won"
};

/// Holds random actions of two seats for up to half a second each, with the pointer anywhere. It starts again
/// when the game is over or ten minutes old, and stops once it has found `wanted` things.
BlindPlay play_blindly(const takt::Game& game, double seconds, bool to_win, std::size_t wanted = 1);

}  // namespace explorer_benchmark
