#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <string>

#include "takt/detail/base/text.hpp"
#include "takt/error.hpp"

namespace takt::host {

/// A parsed file that can blame its lines.
class TomlFile {
 public:
  static constexpr std::size_t size_limit = std::size_t{64} << 10U;

  explicit TomlFile(const std::filesystem::path& file) : name_(file.string()) {
    const std::string text = detail::read_file(file, size_limit);
    if (text.find('\0') != std::string::npos)
      throw Error{name_ + ":1: This is not UTF-8 text. Save the file as UTF-8."};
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
