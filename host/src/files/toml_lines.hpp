#pragma once

#include <toml++/toml.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace takt::host {

/// A TOML file of plain keys and tables, parsed statement by statement. So one spoilt line spoils no other,
/// and a change leaves all other lines as a person typed them.
class TomlLines {
 public:
  struct Statement {
    std::size_t line = 0;
    std::string text{};                  ///< with its line ends
    std::optional<std::string> table{};  ///< empty at the top, and none below a spoilt header
    bool header = false;
    toml::table parsed{};   ///< one key, or none for a comment
    std::string trouble{};  ///< why it cannot be parsed
  };

  /// What is no text, or has hardly a good line, is an `Error` that starts with `source`.
  TomlLines(std::string_view text, const std::string& source);

  [[nodiscard]] const std::vector<Statement>& statements() const noexcept { return statements_; }

  /// Gives a key a value, in TOML's spelling. With `keep_old`, its old statement stays as a comment.
  void set(std::string_view table, std::string_view key, const std::string& value, bool keep_old);

  void comment_out(std::size_t index);

  [[nodiscard]] std::string text() const;

 private:
  std::string mark_;  // the byte order mark, if there was one
  std::string line_end_;
  std::vector<Statement> statements_;
};

/// In quotes, with escapes.
std::string toml_string(std::string_view text);

}  // namespace takt::host
