#pragma once

#include <optional>
#include <string>

#include "takt/canvas.hpp"

namespace takt::host {

/// What the host itself tells the player, over the game's picture.
struct Notice {
  std::string text;                 ///< none, if empty
  std::optional<float> progress{};  ///< from 0 to 1, for a bar
  bool hides_game = false;
  bool escape_quits = false;  ///< and is not the game's
  std::string banner{};       ///< smaller, and at the top
};

void draw_notice(const Notice& notice, Canvas& canvas);

}  // namespace takt::host
