#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <string>
#include <utility>

#include "takt/detail/base/text.hpp"
#include "takt/error.hpp"

namespace takt::host {

/// Refuses what toml++ cannot bear. It recurses for each part of a dotted key, with no limit of its own.
inline void check_parsable(std::string_view text, const std::string& file) {
  constexpr int most_dots = 1000;
  if (text.find('\0') != std::string_view::npos)
    throw Error{file + ":1: This is not UTF-8 text. Save the file as UTF-8."};
  int line = 1;
  int dots = 0;
  for (char before = 0; const char letter : text) {
    line += letter == '\n' ? 1 : 0;
    if (std::exchange(before, letter) != '.' && letter == '.' && ++dots > most_dots)
      throw Error{file + ":" + std::to_string(line) +
                  ": A file may have at most 1000 dots, so that its keys do not nest too deeply."};
  }
}

/// A parsed file that can blame its lines.
class TomlFile {
 public:
  static constexpr std::size_t size_limit = std::size_t{64} << 10U;

  explicit TomlFile(const std::filesystem::path& file) : name_(file.string()) {
    const std::string text = detail::read_file(file, size_limit);
    check_parsable(text, name_);
    try {
      root_ = toml::parse(text, name_);
    } catch (const toml::parse_error& error) {
      throw Error{place(error.source()) + std::string{error.description()}};
    }
  }

  [[nodiscard]] const toml::table& root() const noexcept { return root_; }

  /// Calls `read`, and puts the file and the line of `where` before any `Error` that it throws.
  template <class Read>
  void at(const auto& where, Read read) const {
    try {
      read();
    } catch (const Error& error) {
      const std::string message = error.what();
      throw Error{message.starts_with(name_ + ":") ? message : place(where.source()) + message};
    }
  }

 private:
  [[nodiscard]] std::string place(const toml::source_region& region) const {
    return name_ + ":" + std::to_string(region.begin.line) + ": ";
  }

  std::string name_;
  toml::table root_;
};

/// A string's text without the spaces around it. `what` says what was expected.
inline std::string text_of(const toml::node& node, const std::string& what) {
  const auto* string = node.as_string();
  if (!string) throw Error{"Expected " + what + " in quotes."};
  std::string text = string->get();
  text.erase(text.find_last_not_of(" \t") + 1);
  return text.erase(0, text.find_first_not_of(" \t"));
}

}  // namespace takt::host
