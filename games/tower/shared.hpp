#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "takt/scene.hpp"
#include "takt/takt.hpp"
#include "tower/level.hpp"

// What all scenes know.

namespace tower {

using namespace std::chrono_literals;
using takt::Action;
using takt::Task;

inline constexpr Vec2 screen{960, 540};
inline constexpr Action jump{0, "jump"};
inline constexpr takt::Setting<bool> screen_shake{0, "screen_shake", true};
inline constexpr takt::Best best_time{"best_time", takt::Best::Is::lowest};

namespace music {
inline constexpr takt::TrackId dusk{0}, climb{1}, moth{2};
}

namespace sound {
inline constexpr takt::ClipId jump{0}, land{1}, spark{2}, prize{3}, stomp{4}, hurt{5}, spit{6}, slam{7},
    blip{8}, fanfare{9};
}

/// One attempt at the tower.
struct Run {
  std::size_t players = 1;
  std::size_t level = 0;
  double seconds = 0;
  int sparks = 0;
  bool wings = false;
  bool won = false;
};

struct Shared {
  Shared();

  /// The value of a checkpoint, and the way back from one. See progress.cpp.
  [[nodiscard]] std::vector<std::byte> progress() const;
  void resume(const takt::Checkpoint& checkpoint);
  /// Gives both this game and the player's bests the better of their two best times.
  void match_best_time(takt::Saves& saves);

  std::array<takt::Constant<Level>, 4> levels;
  Run run;
  std::optional<double> best_seconds;
  std::string best_name;
};

/// For `Game::find_bests`.
std::vector<std::pair<takt::Best, takt::Score>> find_bests(const takt::Checkpoint& checkpoint);

}  // namespace tower
