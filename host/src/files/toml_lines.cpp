#include "files/toml_lines.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "files/toml_file.hpp"
#include "takt/detail/base/text.hpp"
#include "takt/error.hpp"

namespace takt::host {
namespace {

using Statement = TomlLines::Statement;

constexpr int most_spoilt_lines = 100;
constexpr int longest_list_in_lines = 64;

std::size_t end_of_line(std::string_view text, std::size_t from) {
  return std::min(text.find('\n', from), text.size() - 1) + 1;
}

Statement parse_statement(std::string_view text) {
  Statement statement{.text = std::string{text}};
  statement.header = text.substr(std::min(text.find_first_not_of(" \t"), text.size())).starts_with('[');
  try {
    statement.parsed = toml::parse(text);
  } catch (const toml::parse_error& error) {
    statement.trouble = error.description();
  }
  return statement;
}

// A list may go on over several lines.
Statement first_statement(std::string_view text) {
  std::size_t end = end_of_line(text, 0);
  Statement line = parse_statement(text.substr(0, end));
  if (line.trouble.empty() || line.header || line.text.find('[') == std::string::npos) return line;
  for (int count = 1; count < longest_list_in_lines && end < text.size(); ++count) {
    end = end_of_line(text, end);
    if (Statement list = parse_statement(text.substr(0, end)); list.trouble.empty()) return list;
  }
  return line;
}

// With the blanks before it, and without the line's end.
std::string comment_of(const std::string& text) {
  for (std::size_t at = text.find('#'); at != std::string::npos; at = text.find('#', at + 1)) {
    if (!parse_statement(text.substr(0, at)).trouble.empty()) continue;
    const std::size_t from = text.find_last_not_of(" \t", at - 1) + 1;
    return text.substr(from, text.find_first_of("\r\n", at) - from);
  }
  return {};
}

std::string as_comment(std::string_view text) {
  std::string comment;
  while (!text.empty()) {
    const std::size_t end = end_of_line(text, 0);
    comment += "# " + std::string{std::exchange(text, text.substr(end)).substr(0, end)};
  }
  return comment;
}

std::string spelt(const toml::node& node) {
  std::ostringstream text;
  text << toml::toml_formatter{node, toml::format_flags::allow_unicode_strings};
  return text.str();
}

}  // namespace

TomlLines::TomlLines(std::string_view text, const std::string& source)
    : mark_(text.starts_with("\xEF\xBB\xBF") ? text.substr(0, 3) : ""),
      line_end_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n") {
  check_parsable(text, source);
  text.remove_prefix(mark_.size());

  std::optional<std::string> table{std::in_place};
  int spoilt = 0;
  for (std::size_t line = 1; !text.empty();) {
    Statement& statement = statements_.emplace_back(first_statement(text));
    text.remove_prefix(statement.text.size());
    statement.line = line;
    line += static_cast<std::size_t>(std::ranges::count(statement.text, '\n'));
    if (!statement.trouble.empty() && ++spoilt > most_spoilt_lines)
      throw Error{source + ": This is not a TOML file."};
    if (statement.header) {
      table.reset();
      if (!statement.parsed.empty()) table.emplace(statement.parsed.begin()->first.str());
    }
    statement.table = table;
  }
}

void TomlLines::set(std::string_view table, std::string_view key, const std::string& value, bool keep_old) {
  if (!statements_.empty() && !statements_.back().text.ends_with('\n')) statements_.back().text += line_end_;
  std::string assignment = spelt(toml::table{{key, 0}});
  assignment.replace(assignment.rfind('0'), std::string::npos, value);
  const auto made = [&](const std::string& text) {
    Statement statement = parse_statement(text + line_end_);
    statement.table = table;
    return statement;
  };

  std::optional<std::size_t> place;  // after the table's last statement
  for (std::size_t index = 0; index < statements_.size(); ++index) {
    Statement& each = statements_[index];
    if (!each.table || !detail::same_name(*each.table, table) || each.parsed.empty()) continue;
    place = index + 1;
    if (each.header || !detail::same_name(each.parsed.begin()->first.str(), key)) continue;
    each = made(keep_old ? as_comment(each.text) + assignment : assignment + comment_of(each.text));
    return;
  }
  if (!place && !table.empty()) {
    statements_.push_back(made((statements_.empty() ? "" : line_end_) + "[" + std::string{table} + "]"));
    statements_.back().header = true;
    place = statements_.size();
  }
  const auto first_header = std::ranges::find_if(statements_, &Statement::header);
  statements_.insert(place ? statements_.begin() + static_cast<std::ptrdiff_t>(*place) : first_header,
                     made(assignment));
}

void TomlLines::comment_out(std::size_t index) {
  statements_[index] = {.text = as_comment(statements_[index].text)};
}

std::string TomlLines::text() const {
  std::string text = mark_;
  for (const Statement& statement : statements_) text += statement.text;
  return text;
}

std::string toml_string(std::string_view text) { return spelt(toml::value{std::string{text}}); }

}  // namespace takt::host
