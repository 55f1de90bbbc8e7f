#pragma once

#include <string>
#include <vector>

#include "takt/input.hpp"

namespace takt {

/// What a game may tell the explorer, in place of what it would find out or try by itself.
struct ExploreHints {
  struct Grid {
    std::string watch;
    double step = 1;  ///< values nearer than this count as the same place
  };

  /// Up to three watches that say where the player is.
  std::vector<Grid> position{};
  /// Watches that must not tell states apart.
  std::vector<std::string> ignore{};
  /// Actions that are never pressed.
  std::vector<Action> avoid{};
};

}  // namespace takt
