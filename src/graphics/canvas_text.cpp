// Lays text out, so that a canvas only ever gets single lines with no control characters.

#include <algorithm>
#include <cmath>
#include <string>

#include "base/utf8.hpp"
#include "graphics/hashing_canvas.hpp"
#include "takt/canvas.hpp"
#include "takt/detail/graphics/last_picture.hpp"

namespace takt {
namespace {

constexpr float line_spacing = 1.25F;
constexpr float tab_spacing = 2;
constexpr std::string_view gaps = " \t";

// The end of the UTF-8 character that `text[at]` is part of.
std::size_t letter_end(std::string_view text, std::size_t at) {
  ++at;
  while (at < text.size() && detail::continues_character(text[at])) ++at;
  return std::min(at, text.size());
}

// `text` without control characters and byte order marks. If it has any, the result lies in `storage`.
std::string_view printable(std::string_view text, std::string& storage) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  const auto control = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
  if (std::ranges::none_of(text, control) && text.find(mark) == std::string_view::npos) return text;
  storage = text;
  std::erase_if(storage, control);
  for (std::size_t at = 0; (at = storage.find(mark, at)) != std::string::npos;)
    storage.erase(at, mark.size());
  return storage;
}

// How many bytes of `text` go on one line: whole words, or else letters, and at least one.
template <class Fits>
std::size_t wrapped_length(std::string_view text, Fits fits) {
  constexpr std::size_t stride = 32;  // so that a text with no gaps is not measured whole for each line
  std::size_t words = 0;
  std::size_t letters = 0;
  while (letters < text.size()) {
    const std::size_t word = text.find_first_not_of(gaps, letters);
    if (word == std::string_view::npos) return letters;
    const std::size_t length = text.substr(word, stride).find_first_of(gaps);
    const std::size_t end = letter_end(text, word + std::min(length, stride) - 1);
    if (!fits(text.substr(0, end))) break;
    letters = end;
    if (end == text.size() || gaps.find(text[end]) != std::string_view::npos) words = end;
  }
  if (words > 0) return words;
  while (letters < text.size() && fits(text.substr(0, letter_end(text, letters))))
    letters = letter_end(text, letters);
  return letters > 0 ? letters : letter_end(text, 0);
}

}  // namespace

void Canvas::text(std::string_view lines, Vec2 position, const TextStyle& style) {
  if (hasher_)
    return hasher_->note("text", lines, position, style.size, style.color, style.align, style.font,
                         style.wrap);
  for (const std::string_view line : text_lines(lines, style)) {
    const float width = style.align == Align::left ? 0 : lay_out_line(line, style, std::nullopt);
    lay_out_line(line, style, position - Vec2{style.align == Align::center ? width / 2 : width, 0});
    position.y += line_spacing * style.size;
  }
}

Vec2 Canvas::text_size(std::string_view lines, const TextStyle& style) {
  Vec2 room;
  for (const std::string_view line : text_lines(lines, style))
    room = {std::max(room.x, lay_out_line(line, style, std::nullopt)), room.y + line_spacing * style.size};
  return room;
}

std::vector<std::string_view> Canvas::text_lines(std::string_view lines, const TextStyle& style) {
  const auto fits = [&](std::string_view line) {
    return lay_out_line(line, style, std::nullopt) <= style.wrap;
  };
  std::vector<std::string_view> result;
  while (!lines.empty()) {
    std::string_view rest = lines.substr(0, lines.find_first_of("\r\n"));
    lines.remove_prefix(rest.size());
    lines.remove_prefix(lines.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, lines.size()));
    do {
      result.push_back(style.wrap ? rest.substr(0, wrapped_length(rest, fits)) : rest);
      rest.remove_prefix(std::min(rest.find_first_not_of(gaps, result.back().size()), rest.size()));
    } while (!rest.empty());
  }
  return result;
}

// Draws the line at `draw_at`, or without that gives its width. Letters are measured at the size that they
// are drawn in, since a font's widths do not scale exactly.
float Canvas::lay_out_line(std::string_view line, const TextStyle& style, std::optional<Vec2> draw_at) {
  const Transform& placement = state_.transform;
  const float scale = std::abs(placement.scale);
  const float size = style.size * scale;
  if (!(size > 0) || !std::isfinite(size)) return 0;

  std::string storage;
  for (float x = 0;;) {
    const std::size_t tab = line.find('\t');
    const bool last = tab == std::string_view::npos;
    if (const std::string_view run = printable(line.substr(0, tab), storage); !run.empty()) {
      if (draw_at) {
        const float turns = placement.turns + (placement.scale < 0 ? 0.5F : 0);
        const PlacedText placed{run,        placement.apply(*draw_at + Vec2{x, 0}),
                                size,       style.color,
                                style.font, turns - std::round(turns),
                                state_.clip};
        if (recorder_) recorder_->add(placed);
        draw_placed_text(placed);
      }
      if (!draw_at || !last)
        x += (style.font ? text_width_in(*style.font, run, size) : text_width(run, size)) / scale;
    }
    if (last) return x;
    const float stop = tab_spacing * style.size;
    x = (std::floor(x / stop + 0.1F) + 1) * stop;  // never so near that it leaves no gap
    line.remove_prefix(tab + 1);
  }
}

float Canvas::text_width_in(FontId /*font*/, std::string_view line, float size) {
  return text_width(line, size);
}

void Canvas::draw_placed_text(const PlacedText& text) {
  if (text.turns == 0 && !text.clip) return draw_text(text.line, text.top_left, text.size, text.color);

  const auto shows = [&](Vec2 corner, float width) {
    const std::optional<Rect>& clip = text.clip;
    return !clip || (corner.x >= clip->x && corner.x + width <= clip->x + clip->width &&
                     corner.y >= clip->y && corner.y + text.size <= clip->y + clip->height);
  };
  const Transform along{.offset = text.top_left, .turns = text.turns};
  std::string_view run;  // upright letters that show are drawn together
  Vec2 run_corner;
  float x = 0;
  for (std::size_t at = 0; at < text.line.size(); at = letter_end(text.line, at)) {
    const std::string_view letter = text.line.substr(at, letter_end(text.line, at) - at);
    const float width = text_width(letter, text.size);
    const Vec2 half{width / 2, text.size / 2};
    const Vec2 corner = text.turns == 0 ? along.apply({x, 0}) : along.apply(Vec2{x, 0} + half) - half;
    x += width;
    if (!shows(corner, width)) continue;
    if (text.turns != 0) {
      draw_text(letter, corner, text.size, text.color);
    } else if (run.empty()) {
      run = letter;
      run_corner = corner;
    } else {
      run = {&run.front(), letter.data() + letter.size()};
    }
  }
  if (!run.empty()) draw_text(run, run_corner, text.size, text.color);
}

}  // namespace takt
