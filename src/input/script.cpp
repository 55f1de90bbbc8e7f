#include "takt/script.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include "input/utf8.hpp"
#include "takt/detail/text.hpp"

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

}  // namespace

Script::Script(std::string_view text, const Bindings& bindings, std::string_view source) {
  std::vector<ScriptEvent> events;
  std::multimap<std::int64_t, std::string> typed;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const auto refuse = [&](const std::string& cause) {
      detail::fail(std::string{source} + ":" + std::to_string(number) + ": " + cause);
    };
    std::string_view line = take_line(text);
    if (line.find('\0') != std::string_view::npos) refuse("This is not UTF-8 text. Save the file as UTF-8.");
    const std::string_view whole = line;
    line = line.substr(0, line.find('#'));

    const std::string_view when = take_word(line);
    if (when.empty()) continue;
    const std::string_view verb = take_word(line);
    std::optional<std::string> quoted;
    if (detail::same_name(verb, "type")) {
      line = whole.substr(static_cast<std::size_t>(line.data() - whole.data()));
      quoted = take_quoted(line);
      if (!quoted) refuse(R"(Write FRAME type "TEXT", in UTF-8. Its escapes are \b, \n, \e, \" and \\.)");
      line = line.substr(0, line.find('#'));
    }
    const std::string_view name = quoted ? verb : take_word(line);
    if (name.empty() || !take_word(line).empty())
      refuse("A line has three words: FRAME press|release|tap ACTION.");

    std::int64_t frame = 0;
    const auto parsed = std::from_chars(when.data(), when.data() + when.size(), frame);
    if (parsed.ptr != when.data() + when.size() || frame < 1 || frame > last_script_frame)
      refuse(detail::in_quotes(when) + " is not a frame. Frames are whole numbers from 1 to 10^12.");
    if (quoted) {
      typed.emplace(frame, std::move(*quoted));
      continue;
    }
    const bool tap = detail::same_name(verb, "tap");
    const bool down = tap || detail::same_name(verb, "press");
    if (!down && !detail::same_name(verb, "release"))
      refuse(detail::in_quotes(verb) + " is not one of press, release and tap.");
    const Action* action = bindings.find(name);
    if (!action) refuse(bindings.complain_of(name));

    events.push_back({frame, number, action->bit(), down});
    if (tap) events.push_back({frame + 1, 0, action->bit(), false});
  }

  std::ranges::sort(events, {}, [](const ScriptEvent& event) { return std::pair{event.frame, event.line}; });
  std::uint32_t held = 0;
  std::uint32_t flipped = 0;  // in this frame
  for (const ScriptEvent& event : events) {
    if (changes_.empty() || changes_.back().frame != event.frame) {
      changes_.push_back({event.frame, held, 0});
      flipped = 0;
    }
    if (((held & event.bit) != 0) == event.down) continue;
    changes_.back().held = held ^= event.bit;
    changes_.back().bounced |= flipped & event.bit;
    flipped |= event.bit;
  }

  std::int64_t next = 0;
  for (const auto& [frame, words] : typed) {
    next = std::max(next, frame);
    for (std::string_view rest = words; !rest.empty();) {
      SeatInput input;
      detail::take_typed(rest, input);
      texts_.emplace_hint(texts_.end(), next++, input.text);
    }
  }
}

std::int64_t Script::last_frame() const noexcept {
  return std::max(changes_.empty() ? 0 : changes_.back().frame, texts_.empty() ? 0 : texts_.rbegin()->first);
}

Script Script::load(const std::filesystem::path& file, const Bindings& bindings) {
  return {detail::read_file(file, size_limit), bindings, file.string()};
}

Input Script::at(std::int64_t frame) const noexcept {
  const auto later = std::ranges::upper_bound(changes_, frame, {}, &Change::frame);
  Input input;
  if (const auto typed = texts_.find(frame); typed != texts_.end()) input.seats[0].text = typed->second;
  if (later == changes_.begin()) return input;
  const Change& change = *std::prev(later);
  input.seats[0].held = change.held;
  input.seats[0].bounced = change.frame == frame ? change.bounced : 0;
  return input;
}

}  // namespace takt
