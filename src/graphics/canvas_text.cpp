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
std::size_t wrapped_length(std::string_view text, std::vector<bool>::const_iterator starts, Fits fits) {
  const auto ends_word = [&](std::size_t at) {
    const std::size_t next = text.find_first_not_of(gaps, at);
    return next == std::string_view::npos || starts[static_cast<std::ptrdiff_t>(next)];
  };
  constexpr std::size_t stride = 32;  // so that a text with no gaps is not measured whole for each line
  std::size_t words = 0;
  std::size_t letters = 0;
  while (letters < text.size()) {
    const std::size_t word = text.find_first_not_of(gaps, letters);
    if (word == std::string_view::npos) return letters;
    std::size_t end = letter_end(text, word);
    while (end - word < stride && !ends_word(end)) end = letter_end(text, end);
    if (!fits(text.substr(0, end))) break;
    letters = end;
    if (ends_word(end)) words = end;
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
  std::vector<std::string_view> rows = text_lines(lines, style);
  if (rows.empty() && style.cursor) rows.push_back(lines);
  const auto start_of = [&](std::size_t row) {
    return static_cast<std::size_t>(rows[row].data() - lines.data());
  };
  bool right_to_left = false;
  for (std::size_t row = 0; row < rows.size(); ++row, position.y += line_spacing * style.size) {
    const std::size_t start = start_of(row);
    if (start == 0 || lines[start - 1] == '\n' || lines[start - 1] == '\r')
      right_to_left = reads_right_to_left(lines.substr(start, lines.find_first_of("\r\n", start) - start));
    const float width = style.align == Align::left ? 0 : lay_out_line(rows[row], style, std::nullopt);
    const Vec2 corner = position - Vec2{style.align == Align::center ? width / 2 : width, 0};
    lay_out_line(rows[row], style, corner, right_to_left);
    if (!style.cursor) continue;
    const auto [caret, anchor] = *style.cursor;
    const auto within = [&](std::size_t at) {
      return std::clamp(at, start, start + rows[row].size()) - start;
    };
    const bool has_caret = caret >= start && (row + 1 == rows.size() || caret < start_of(row + 1));
    draw_cursor(rows[row], {within(caret), within(anchor)}, has_caret, corner, style, right_to_left);
  }
}

void Canvas::draw_cursor(std::string_view line, TextCursor cursor, bool has_caret, Vec2 corner,
                         const TextStyle& style, bool right_to_left) {
  const float scale = std::abs(state_.transform.scale);
  if (!(style.size * scale > 0) || !std::isfinite(style.size * scale)) return;
  const float height = line_spacing * style.size;
  const auto [low, high] = std::minmax(cursor.caret, cursor.anchor);
  float caret = 0;
  for (const LetterPlace& letter : letter_places(placed(line, corner, style, right_to_left))) {
    if (letter.byte < cursor.caret) caret = letter.to / scale;
    if (letter.byte == 0 && cursor.caret == 0) caret = letter.from / scale;
    if (letter.byte >= low && letter.byte < high)
      rect({corner.x + (std::min(letter.from, letter.to) / scale), corner.y,
            std::abs(letter.to - letter.from) / scale, height},
           style.color.faded(0.35F));
  }
  if (!has_caret) return;
  if (moment_.frame % 60 < 40) rect({corner.x + caret, corner.y, style.size / 12, height}, style.color);
  mark_caret(placed({}, corner + Vec2{caret, 0}, style, right_to_left));
}

std::vector<LetterPlace> Canvas::letter_places(const PlacedText& text) {
  std::vector<LetterPlace> places;
  for (std::size_t at = 0; at < text.line.size(); at = letter_end(text.line, at)) {
    const std::string_view head = text.line.substr(0, letter_end(text.line, at));
    places.push_back({at, places.empty() ? 0 : places.back().to,
                      text.font ? text_width_in(*text.font, head, text.size) : text_width(head, text.size)});
  }
  return places;
}

std::vector<bool> Canvas::line_starts(std::string_view paragraph) {
  std::vector<bool> starts(paragraph.size());
  for (std::size_t at = 1; at < paragraph.size(); ++at)
    starts[at] = gaps.find(paragraph[at - 1]) != std::string_view::npos;
  return starts;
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
    const std::vector<bool> starts = style.wrap ? line_starts(rest) : std::vector<bool>{};
    do {
      result.push_back(
          style.wrap ? rest.substr(0, wrapped_length(rest, starts.end() - std::ssize(rest), fits)) : rest);
      rest.remove_prefix(std::min(rest.find_first_not_of(gaps, result.back().size()), rest.size()));
    } while (!rest.empty());
  }
  return result;
}

PlacedText Canvas::placed(std::string_view line, Vec2 corner, const TextStyle& style,
                          bool right_to_left) const {
  const Transform& placement = state_.transform;
  const float turns = placement.turns + (placement.scale < 0 ? 0.5F : 0);
  return {line,
          placement.apply(corner),
          style.size * std::abs(placement.scale),
          style.color,
          style.font,
          turns - std::round(turns),
          state_.clip,
          right_to_left};
}

// Draws the line at `draw_at`, or without that gives its width. Letters are measured at the size that they
// are drawn in, since a font's widths do not scale exactly.
float Canvas::lay_out_line(std::string_view line, const TextStyle& style, std::optional<Vec2> draw_at,
                           bool right_to_left) {
  const float scale = std::abs(state_.transform.scale);
  const float size = style.size * scale;
  if (!(size > 0) || !std::isfinite(size)) return 0;

  std::string storage;
  for (float x = 0;;) {
    const std::size_t tab = line.find('\t');
    const bool last = tab == std::string_view::npos;
    if (const std::string_view run = printable(line.substr(0, tab), storage); !run.empty()) {
      if (draw_at) {
        const PlacedText text = placed(run, *draw_at + Vec2{x, 0}, style, right_to_left);
        if (recorder_) recorder_->add(text, state_.blend);
        draw_placed_text(text);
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
