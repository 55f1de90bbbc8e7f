#include "text/shaping.hpp"

#include <linebreak.h>
#include <unicode/ubidi.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace takt::host {
namespace {

UChar32 take_letter(std::string_view text, std::size_t& at) noexcept {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 letter = 0;
  U8_NEXT_OR_FFFD(bytes, at, text.size(), letter);  // NOLINT: ICU's macro
  return letter;
}

/// A line in UTF-16, which ICU needs, with what is known of each unit.
struct Units {
  struct Facts {
    std::size_t byte;
    Font* font;
    hb_script_t script;
  };
  std::u16string text;
  std::vector<Facts> facts;
};

// An accent or a joined emoji stays in the font of what it belongs to.
Font* font_for(UChar32 letter, UChar32 before, UChar32 after, Font* previous, std::span<Font* const> fonts) {
  constexpr UChar32 joiner = 0x200D;
  constexpr UChar32 as_emoji = 0xFE0F;
  const auto code = static_cast<char32_t>(letter);
  const std::uint32_t kind = U_MASK(hb_unicode_general_category(hb_unicode_funcs_get_default(), code));
  const bool is_mark = (kind & (U_MASK(HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK) |
                                U_MASK(HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK) |
                                U_MASK(HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK))) != 0;
  const bool invisible =
      kind == U_MASK(HB_UNICODE_GENERAL_CATEGORY_FORMAT) || (letter >= 0xFE00 && letter <= as_emoji);
  if (previous && (invisible || ((is_mark || before == joiner) && previous->has(code)))) return previous;
  const bool wants_colour = after == as_emoji || (letter >= 0x1F000 && letter < 0x20000);
  auto found = std::ranges::find_if(
      fonts, [&](const Font* font) { return wants_colour && font->has_colour() && font->has(code); });
  if (found == fonts.end())
    found = std::ranges::find_if(fonts, [&](const Font* font) { return font->has(code); });
  return found == fonts.end() ? fonts.front() : *found;
}

Units units_of(std::string_view line, std::span<Font* const> fonts) {
  Units units;
  Units::Facts facts{0, nullptr, HB_SCRIPT_COMMON};
  UChar32 before = 0;
  for (std::size_t at = 0; at < line.size();) {
    facts.byte = at;
    const UChar32 letter = take_letter(line, at);
    std::size_t ahead = at;
    facts.font = font_for(letter, std::exchange(before, letter),
                          ahead < line.size() ? take_letter(line, ahead) : 0, facts.font, fonts);
    // Spaces, digits and accents count as the script before them.
    const hb_script_t script =
        hb_unicode_script(hb_unicode_funcs_get_default(), static_cast<hb_codepoint_t>(letter));
    if (script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED && script != HB_SCRIPT_UNKNOWN)
      facts.script = script;
    if (letter > 0xFFFF) units.text += U16_LEAD(letter);
    units.text += letter > 0xFFFF ? U16_TRAIL(letter) : static_cast<char16_t>(letter);
    units.facts.resize(units.text.size(), facts);
  }
  return units;
}

// These units have one font, one script and one direction.
void shape_run(const Units& units, std::size_t first, std::size_t end, bool right_to_left, int pixels,
               ShapedLine& line) {
  Font& font = *units.facts[first].font;
  font.set_size(pixels);
  const Resource<hb_buffer_t, hb_buffer_destroy> buffer{hb_buffer_create()};
  hb_buffer_add_utf16(buffer.get(), reinterpret_cast<const std::uint16_t*>(units.text.data()),
                      static_cast<int>(units.text.size()), static_cast<unsigned>(first),
                      static_cast<int>(end - first));
  hb_buffer_set_direction(buffer.get(), right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer.get(), units.facts[first].script);
  hb_shape(font.for_shaping(), buffer.get(), nullptr, 0);

  unsigned count = 0;
  const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  for (unsigned index = 0; index < count; ++index) {
    const hb_glyph_position_t& place = places[index];
    line.glyphs.push_back({&font,
                           glyphs[index].codepoint,
                           {line.width + font.to_pixels(place.x_offset), -font.to_pixels(place.y_offset)}});
    const std::size_t byte = units.facts[glyphs[index].cluster].byte;
    if (line.letters.empty() || line.letters.back().byte != byte)
      line.letters.push_back({byte, line.width, line.width});
    line.width += std::round(font.to_pixels(place.x_advance));
    (right_to_left ? line.letters.back().from : line.letters.back().to) = line.width;
  }
}

}  // namespace

ShapedLine shape(std::string_view line, bool right_to_left, std::span<Font* const> fonts, int pixels) {
  const Units units = units_of(line, fonts);
  const Resource<UBiDi, ubidi_close> order{ubidi_open()};
  UErrorCode problem = U_ZERO_ERROR;
  ubidi_setPara(order.get(), units.text.data(), static_cast<int>(units.text.size()), right_to_left ? 1 : 0,
                nullptr, &problem);
  const int runs = ubidi_countRuns(order.get(), &problem);
  if (U_FAILURE(problem) != 0) throw Error{"A line of text is too long to be put in order."};

  ShapedLine shaped;
  for (int run = 0; run < runs; ++run) {
    int start = 0;
    int length = 0;
    const bool backwards = ubidi_getVisualRun(order.get(), run, &start, &length) == UBIDI_RTL;
    std::vector<std::pair<std::size_t, std::size_t>> parts;
    for (auto at = static_cast<std::size_t>(start); length > 0; ++at, --length) {
      if (parts.empty() || units.facts[at].font != units.facts[at - 1].font ||
          units.facts[at].script != units.facts[at - 1].script)
        parts.emplace_back(at, at);
      ++parts.back().second;
    }
    if (backwards) std::ranges::reverse(parts);
    for (const auto& [first, end] : parts) shape_run(units, first, end, backwards, pixels, shaped);
  }
  std::ranges::sort(shaped.letters, {}, &LetterPlace::byte);
  return shaped;
}

bool starts_right_to_left(std::string_view paragraph) noexcept {
  for (std::size_t at = 0; at < paragraph.size();) {
    const UCharDirection way = u_charDirection(take_letter(paragraph, at));
    if (way == U_RIGHT_TO_LEFT || way == U_RIGHT_TO_LEFT_ARABIC) return true;
    if (way == U_LEFT_TO_RIGHT) break;
  }
  return false;
}

std::vector<bool> unicode_line_starts(std::string_view paragraph) {
  [[maybe_unused]] static const bool ready = (init_linebreak(), true);
  std::string after(paragraph.size(), LINEBREAK_NOBREAK);
  set_linebreaks_utf8(reinterpret_cast<const utf8_t*>(paragraph.data()), paragraph.size(), nullptr,
                      after.data());
  std::vector<bool> starts(paragraph.size());
  for (std::size_t at = 1; at < starts.size(); ++at)
    starts[at] = after[at - 1] == LINEBREAK_ALLOWBREAK || after[at - 1] == LINEBREAK_MUSTBREAK;
  return starts;
}

}  // namespace takt::host
