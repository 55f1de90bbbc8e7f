#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "graphics/images.hpp"
#include "takt/game.hpp"
#include "text/shaping.hpp"

namespace takt::host {

/// Draws lines of text, in the target's pixels. Each is set at the size that it has on the screen, so that it
/// stays sharp, and kept while it is shown.
class Typesetter {
 public:
  /// Opens each font, so that a bad one is an `Error` now.
  Typesetter(SDL_Renderer* target, const std::filesystem::path& standard, const Game& game);

  [[nodiscard]] float width(const PlacedText& text);
  [[nodiscard]] std::vector<LetterPlace> letter_places(const PlacedText& text);

  /// Leaves out the parts of a long line that lie outside `screen`. It does not clip.
  void draw(const PlacedText& text, Blend blend, const Rect& screen);

  /// Drops what has not been used since the last call.
  void end_picture();

 private:
  /// As much of a line as fits a texture.
  struct Strip {
    Picture plain{};  // white, to be tinted
    Picture coloured{};
    Vec2 corner{};  // from the line's top left
  };

  struct Line {
    ShapedLine shaped;
    float ascent = 0;
    std::map<std::pair<int, Blend>, Strip> strips{};  // each made when it first shows
    bool used = true;
  };

  Line& line_for(const PlacedText& text);
  [[nodiscard]] Strip paint(const Line& line, int number, int pixels, Blend blend) const;

  SDL_Renderer* target_;
  int strip_width_;
  std::deque<Font> fonts_;
  std::map<std::optional<FontId>, std::vector<Font*>> choices_;  // for each, the fonts to try
  std::map<std::tuple<std::optional<FontId>, int, bool, std::string>, Line, std::less<>> lines_;
};

}  // namespace takt::host
