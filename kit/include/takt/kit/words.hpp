#pragma once

#include <concepts>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "takt/canvas.hpp"
#include "takt/controls.hpp"
#include "takt/settings.hpp"

namespace takt::kit {

/// Each player's language, as its place in `Words::languages`. `add_content` adds it to the game, whose own
/// settings must then leave the number 15 free.
inline constexpr Setting<int> language_setting{15, "language", 0, 0, 255};

/// Something to tell a player, as the game's source has it. Logic keeps it so, and only `draw` translates it,
/// since players of one game may read different languages. {0}, {1} and so on stand for its parts.
struct Text {
  Text() = default;
  Text(const char* words) : source(words) {}
  Text(std::string words) : source(std::move(words)) {}
  Text(std::string_view words) : source(words) {}
  /// A part is a whole number, or a `Text` and so translated too.
  template <class... Parts>
    requires(sizeof...(Parts) > 0)
  Text(std::string_view words, const Parts&... each) : source(words) {
    (parts.push_back(as_part(each)), ...);
  }

  /// For a player's name and the like, which is never translated.
  [[nodiscard]] static Text verbatim(std::string_view words);

  std::string source;
  std::vector<Text> parts;
  bool translatable = true;

 private:
  static Text as_part(const Text& text) { return text; }
  static Text as_part(std::integral auto number) { return verbatim(std::to_string(number)); }
};

/// `Files::language` reads one. For the language of the source, write `{"English"}`.
struct Language {
  /// What it lacks stays as the source has it.
  [[nodiscard]] std::string operator()(const Text& text) const;

  std::string title{};
  std::map<std::string, std::string, std::less<>> texts{};
};

struct Words {
  /// That of whoever looks at this picture.
  [[nodiscard]] const Language& of_viewer(const Canvas& canvas, const Controls& controls) const;
  [[nodiscard]] const Language& of(const Seat& seat) const;

  std::vector<Language> languages{};  ///< the first is the default
};

}  // namespace takt::kit
