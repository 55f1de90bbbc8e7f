#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

// For messages, and for the readers of files that people type.

namespace takt::detail {

/// Without regard to the case of ASCII letters.
bool same_name(std::string_view a, std::string_view b) noexcept;

/// A user's word for a message: in quotes, cut short if it is long, and without control characters.
std::string in_quotes(std::string_view word);

/// The whole file. One that is missing, unreadable or larger than `limit` is an `Error` that names it.
std::string read_file(const std::filesystem::path& file, std::size_t limit);

/// Takes what `std::to_chars` does, which unlike streams and printf knows no locale.
template <class... Args>
std::string digits_of(Args... number_and_format) {
  std::array<char, 64> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), number_and_format...).ptr};
}

/// What `errno` says, for a message.
std::string system_cause();

/// The names of the items, with commas between.
template <class Range, class Name>
std::string list_names(const Range& items, Name name) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + std::string{name(item)};
  return text;
}

}  // namespace takt::detail
