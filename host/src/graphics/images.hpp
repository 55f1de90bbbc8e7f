#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "platform/sdl.hpp"
#include "takt/game.hpp"

namespace takt::host {

/// A texture, and the size in pixels of what it was made from.
struct Picture {
  Texture texture;
  Vec2 size;
};

/// In RGBA, with no gaps between its rows.
[[nodiscard]] Surface blank_surface(SDL_Point size);
/// For such a surface.
[[nodiscard]] inline std::span<Color> pixels_of(SDL_Surface& surface) noexcept {
  return {static_cast<Color*>(surface.pixels),
          static_cast<std::size_t>(surface.w) * static_cast<std::size_t>(surface.h)};
}
[[nodiscard]] Surface scaled(SDL_Surface& surface, SDL_Point size, SDL_ScaleMode mode);

[[nodiscard]] SDL_BlendMode sdl_mode(Blend blend) noexcept;
/// SDL multiplies only by colours that have been multiplied by their opacity.
[[nodiscard]] Color premultiplied(Color color) noexcept;

/// The longest side that a texture can have.
[[nodiscard]] int texture_limit(SDL_Renderer* target);

/// Shrinks an RGBA surface that is too large for a texture. An `Error` starts with `what`.
[[nodiscard]] Picture upload(SDL_Renderer* target, Surface surface, SDL_ScaleMode mode, Blend blend,
                             const std::string& what);

[[nodiscard]] Picture load_picture(SDL_Renderer* target, const std::filesystem::path& file, Blend blend,
                                   std::optional<Color> key);
/// Null if the game names none.
Surface load_icon(const Game& game);
void write_png(SDL_Surface& surface, const std::filesystem::path& file);

}  // namespace takt::host
