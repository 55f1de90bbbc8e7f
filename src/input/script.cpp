#include "takt/script.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <utility>

#include "input/typing.hpp"
#include "takt/detail/base/text.hpp"

namespace takt {
namespace {

constexpr std::int64_t last_script_frame = 1'000'000'000'000;

struct ScriptEvent {
  std::int64_t frame;
  std::size_t line;  // 0 for the release that ends a tap, which so comes first in its frame
  std::uint32_t bit;
  bool down;
};

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
  return line;
}

// Editors leave byte order marks, and text pasted from the web has no-break spaces.
std::size_t blank_at(std::string_view text) {
  for (const std::string_view blank : {" ", "\t", "\xC2\xA0", "\xEF\xBB\xBF"})
    if (text.starts_with(blank)) return blank.size();
  return 0;
}

std::string_view take_word(std::string_view& line) {
  while (const std::size_t blank = blank_at(line)) line.remove_prefix(blank);
  std::size_t size = 0;
  while (size < line.size() && blank_at(line.substr(size)) == 0) ++size;
  return std::exchange(line, line.substr(size)).substr(0, size);
}

// Takes a text in quotes from the line, and gives nothing if it is malformed.
std::optional<std::string> take_quoted(std::string_view& line) {
  while (const std::size_t blank = blank_at(line)) line.remove_prefix(blank);
  if (!line.starts_with('"')) return std::nullopt;
  line.remove_prefix(1);
  std::string text;
  while (!line.starts_with('"')) {
    const std::size_t size = detail::printable_size(line);
    if (size == 0) return std::nullopt;
    if (!line.starts_with('\\')) {
      text += std::exchange(line, line.substr(size)).substr(0, size);
      continue;
    }
    const std::size_t escape = std::string_view{R"(bne"\)"}.find(line.size() < 2 ? ' ' : line[1]);
    if (escape == std::string_view::npos) return std::nullopt;
    text += "\b\n\x1b\"\\"[escape];
    line.remove_prefix(2);
  }
  line.remove_prefix(1);
  return text;
}

// Gives nothing unless the word is a number from `low` to `high`.
template <class Number>
std::optional<Number> number_in(std::string_view word, Number low, Number high) {
  std::istringstream text{std::string{word}};
  text.imbue(std::locale::classic());
  Number number{};
  if (!(text >> number) || !text.eof() || !(number >= low && number <= high)) return std::nullopt;
  return number;
}

std::optional<std::size_t> index_among(std::span<const std::string_view> names, std::string_view word) {
  for (std::size_t index = 0; index < names.size(); ++index)
    if (detail::same_name(word, names[index])) return index;
  return std::nullopt;
}

constexpr std::array<std::string_view, 4> mouse_verbs{"point", "move", "scroll", "click"};
constexpr std::size_t first_mouse_number = detail::axis_names.size();

}  // namespace

/// One seat's lines, as they are read.
struct Script::Lines {
  Part part;
  std::vector<ScriptEvent> events;
  std::multimap<std::int64_t, std::string> typed;

  Part in_order() && {
    std::ranges::sort(events, {},
                      [](const ScriptEvent& event) { return std::pair{event.frame, event.line}; });
    std::vector<Change>& changes = part.changes;
    std::uint32_t held = 0;
    std::uint32_t flipped = 0;  // in this frame
    for (const ScriptEvent& event : events) {
      if (changes.empty() || changes.back().frame != event.frame) {
        changes.push_back({event.frame, held, 0});
        flipped = 0;
      }
      if (((held & event.bit) != 0) == event.down) continue;
      changes.back().held = held ^= event.bit;
      changes.back().bounced |= flipped & event.bit;
      flipped |= event.bit;
    }

    std::int64_t next = 0;
    for (const auto& [frame, words] : typed) {
      next = std::max(next, frame);
      for (std::string_view rest = words; !rest.empty();) {
        SeatInput input;
        detail::take_typed(rest, input);
        part.texts.emplace_hint(part.texts.end(), next++, input.text);
      }
    }
    return std::move(part);
  }
};

Script::Script(std::string_view text, const Bindings& bindings, std::string_view source) {
  std::array<Lines, Input::seat_count> seats;
  for (std::size_t number = 1; !text.empty(); ++number)
    read_line(take_line(text), number, source, bindings, seats);
  for (std::size_t seat = 0; seat < seats.size(); ++seat) parts_[seat] = std::move(seats[seat]).in_order();
}

void Script::read_line(std::string_view line, std::size_t number, std::string_view source,
                       const Bindings& bindings, std::span<Lines> seats) {
  const auto refuse = [&](const std::string& cause) {
    detail::fail(std::string{source} + ":" + std::to_string(number) + ": " + cause);
  };
  if (line.find('\0') != std::string_view::npos) refuse("This is not UTF-8 text. Save the file as UTF-8.");
  const std::string_view whole = line;
  line = line.substr(0, line.find('#'));

  const std::string_view when = take_word(line);
  if (when.empty()) return;
  std::string_view verb = take_word(line);
  std::optional<int> seat = 0;
  if (detail::same_name(verb, "seat")) {
    seat = number_in(take_word(line), 0, 3);
    if (!seat) refuse("The seats are 0 to 3. Write FRAME seat 1 press ACTION.");
    verb = take_word(line);
  }
  Lines& lines = seats[static_cast<std::size_t>(*seat)];

  std::optional<std::string> quoted;
  if (detail::same_name(verb, "type")) {
    line = whole.substr(static_cast<std::size_t>(line.data() - whole.data()));
    quoted = take_quoted(line);
    if (!quoted) refuse(R"(Write FRAME type "TEXT", in UTF-8. Its escapes are \b, \n, \e, \" and \\.)");
    line = line.substr(0, line.find('#'));
  }
  const std::string_view name = quoted ? verb : take_word(line);
  const std::optional<std::size_t> mouse_verb = index_among(mouse_verbs, verb);
  if (!mouse_verb && (name.empty() || !take_word(line).empty()))
    refuse("A line has three words: FRAME press|release|tap ACTION.");

  std::int64_t frame = 0;
  const auto parsed = std::from_chars(when.data(), when.data() + when.size(), frame);
  if (parsed.ptr != when.data() + when.size() || frame < 1 || frame > last_script_frame)
    refuse(detail::in_quotes(when) + " is not a frame. Frames are whole numbers from 1 to 10^12.");

  if (quoted) {
    lines.typed.emplace(frame, std::move(*quoted));
  } else if (mouse_verb) {
    const auto x = number_in<std::int16_t>(name, INT16_MIN, INT16_MAX);
    const auto y = number_in<std::int16_t>(take_word(line), INT16_MIN, INT16_MAX);
    if (!x || !y || !take_word(line).empty())
      refuse("Write FRAME point|move|scroll|click X Y, with two whole numbers from -32768 to 32767.");
    const std::size_t pair = first_mouse_number + (2 * *mouse_verb);
    const bool clicks = mouse_verbs[*mouse_verb] == "click";
    if (clicks) lines.part.numbers[pair][frame] = 1;
    lines.part.numbers[clicks ? first_mouse_number : pair][frame] = *x;
    lines.part.numbers[(clicks ? first_mouse_number : pair) + 1][frame] = *y;
  } else if (const auto axis = index_among(detail::axis_names, verb)) {
    const auto value = number_in(name, static_cast<Axis>(*axis) < Axis::left_trigger ? -1.0 : 0.0, 1.0);
    if (!value)
      refuse(detail::in_quotes(name) + " is not a number from -1 to 1 or, for a trigger, from 0 to 1.");
    lines.part.numbers[*axis][frame] = static_cast<std::int16_t>(std::lround(*value * INT16_MAX));
  } else {
    const bool tap = detail::same_name(verb, "tap");
    const bool down = tap || detail::same_name(verb, "press");
    if (!down && !detail::same_name(verb, "release"))
      refuse(detail::in_quotes(verb) +
             " is not one of press, release and tap, nor type, point, move, scroll, click "
             "or an axis such as left_x.");
    const Action* action = bindings.find(name);
    if (!action) refuse(bindings.complain_of(name));
    lines.events.push_back({frame, number, action->bit(), down});
    if (tap) lines.events.push_back({frame + 1, 0, action->bit(), false});
  }
}

std::int64_t Script::last_frame() const noexcept {
  std::int64_t last = 0;
  for (const Part& part : parts_) {
    if (!part.changes.empty()) last = std::max(last, part.changes.back().frame);
    if (!part.texts.empty()) last = std::max(last, part.texts.rbegin()->first);
    for (const auto& values : part.numbers)
      if (!values.empty()) last = std::max(last, values.rbegin()->first);
  }
  return last;
}

Script Script::load(const std::filesystem::path& file, const Bindings& bindings) {
  return {detail::read_file(file, size_limit), bindings, file.string()};
}

Input Script::at(std::int64_t frame) const noexcept {
  Input input;
  for (std::size_t index = 0; index < parts_.size(); ++index) {
    const Part& part = parts_[index];
    const auto number = [&](std::size_t which, bool lasts) -> std::int16_t {
      const auto later = part.numbers[which].upper_bound(frame);
      if (later == part.numbers[which].begin()) return 0;
      return lasts || std::prev(later)->first == frame ? std::prev(later)->second : std::int16_t{0};
    };
    SeatInput& seat = input.seats[index];
    for (std::size_t axis = 0; axis < seat.axes.size(); ++axis) seat.axes[axis] = number(axis, true);
    seat.mouse = {.x = number(first_mouse_number, true),
                  .y = number(first_mouse_number + 1, true),
                  .moved_x = number(first_mouse_number + 2, false),
                  .moved_y = number(first_mouse_number + 3, false),
                  .wheel_y = number(first_mouse_number + 5, false),
                  .wheel_x = number(first_mouse_number + 4, false),
                  .clicks = number(first_mouse_number + 6, false)};
    if (const auto typed = part.texts.find(frame); typed != part.texts.end()) seat.text = typed->second;

    const auto later = std::ranges::upper_bound(part.changes, frame, {}, &Change::frame);
    if (later == part.changes.begin()) continue;
    const Change& change = *std::prev(later);
    seat.held = change.held;
    seat.bounced = change.frame == frame ? change.bounced : 0;
  }
  return input;
}

}  // namespace takt
