#pragma once

#include <optional>
#include <string>
#include <vector>

#include "takt/input.hpp"
#include "takt/math.hpp"

namespace takt {

struct TouchButton {
  Action action;
  std::string label{};  ///< by default, made from the action's name
  /// Its middle, from (0, 0) at the screen's top left to (1, 1). By default `pause` is at the top right, and
  /// the others are under the right thumb, the first nearest.
  std::optional<Vec2> place{};
};

/// The controls that the host shows on a touch screen.
struct TouchLayout {
  /// Under the left thumb. It is the left stick and the four directions. By default there is one if a
  /// direction is bound.
  std::optional<bool> stick{};
  /// By default, each action that the first seat has a key or a pad's button for, but the directions.
  std::optional<std::vector<TouchButton>> buttons{};
};

}  // namespace takt
