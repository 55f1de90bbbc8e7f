#pragma once

#include <filesystem>
#include <string>

#include "platform/sdl.hpp"
#include "takt/game.hpp"

namespace takt::host {

/// A texture, and the size in pixels of what it was made from.
struct Picture {
  Texture texture;
  Vec2 size;
};

/// The longest side that a texture can have.
[[nodiscard]] int texture_limit(SDL_Renderer* target);

/// Shrinks a 32-bit surface that is too large for a texture. An `Error` starts with `what`.
[[nodiscard]] Picture upload(SDL_Renderer* target, Surface surface, SDL_ScaleMode mode,
                             const std::string& what);

[[nodiscard]] Picture load_picture(SDL_Renderer* target, const std::filesystem::path& file);
/// Null if the game names none.
Surface load_icon(const Game& game);
void write_png(SDL_Surface& surface, const std::filesystem::path& file);

}  // namespace takt::host
