#pragma once

#include <SDL_image.h>

#include "sdl.hpp"
#include "takt/game.hpp"

namespace takt::host {

/// Null if the game names none.
inline Surface load_icon(const Game& game) {
  if (game.icon.empty()) return nullptr;
  const std::string name = game.icon.string();
  return Surface{check(IMG_Load(name.c_str()), name + ": cannot be loaded as an icon")};
}

}  // namespace takt::host
