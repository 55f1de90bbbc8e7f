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
  bool takes_keys = false;    ///< Enter and Escape are not the game's
  std::string banner{};       ///< smaller, and at the top
  std::string hint{};         ///< small, and in a corner
  std::string composition{};  ///< an input method's unfinished text
  bool rewinding = false;
  bool shows_code = false;  ///< of the invitation, beside the text
};

void draw_rewind_sign(Canvas& canvas, Vec2 middle, float size, Color color);
void draw_notice(const Notice& notice, Canvas& canvas);

}  // namespace takt::host
