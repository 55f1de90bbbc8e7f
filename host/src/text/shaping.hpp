#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "takt/canvas.hpp"
#include "text/font.hpp"

// What Unicode and a font say of a text: its order, its glyphs, and where it may break.

namespace takt::host {

struct Glyph {
  Font* font;
  unsigned number;
  Vec2 pen;  ///< from the left end of the baseline, with y down
};

struct ShapedLine {
  std::vector<Glyph> glyphs;         ///< from left to right
  std::vector<LetterPlace> letters;  ///< in the order of the text. What shares a glyph is one letter
  float width = 0;
};

/// Each letter comes from the first of `fonts` that has it. Bytes that are no UTF-8 become U+FFFD.
[[nodiscard]] ShapedLine shape(std::string_view line, bool right_to_left, std::span<Font* const> fonts,
                               int pixels);

/// Whether its first letter that has a direction runs to the left.
[[nodiscard]] bool starts_right_to_left(std::string_view paragraph) noexcept;

/// As `Canvas::line_starts`.
[[nodiscard]] std::vector<bool> unicode_line_starts(std::string_view paragraph);

}  // namespace takt::host
