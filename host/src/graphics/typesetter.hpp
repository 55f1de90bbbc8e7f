#pragma once

#include <SDL_ttf.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "graphics/images.hpp"
#include "platform/sdl.hpp"
#include "takt/canvas.hpp"

namespace takt::host {

/// Draws lines of text, in the target's pixels. Each is set at the size that it has on the screen, so that it
/// stays sharp, and kept while it is shown.
class Typesetter {
 public:
  /// Opens each font once, so that a bad one is an `Error` now.
  Typesetter(SDL_Renderer* target, const std::filesystem::path& standard,
             const std::map<FontId, std::filesystem::path>& others);

  [[nodiscard]] float width(std::optional<FontId> font, std::string_view line, float size);
  /// Leaves out the parts of a long line that lie outside `screen`. It does not clip.
  void draw(const PlacedText& text, const Rect& screen);
  /// Drops what has not been used since the last call.
  void end_picture();

 private:
  using Face = std::pair<std::optional<FontId>, int>;  // with its size in pixels

  /// As much of a line as fits a texture.
  struct Piece {
    int width = 0;
    Picture picture{};  // made when it first shows
    bool used = true;
  };
  using Pieces = std::map<std::pair<Face, std::string>, Piece>;

  struct FontLibrary {
    FontLibrary() { check(TTF_Init(), "Fonts cannot be used"); }
    ~FontLibrary() { TTF_Quit(); }
  };

  Pieces::value_type& take_piece(const Face& face, std::string_view& line);
  TTF_Font* open(const Face& face);

  SDL_Renderer* target_;
  int widest_piece_;
  std::map<std::optional<FontId>, std::filesystem::path> files_;
  FontLibrary library_;
  std::map<Face, Resource<TTF_Font, TTF_CloseFont>> fonts_;
  Pieces pieces_;
};

}  // namespace takt::host
