#include "takt/detail/base/text.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "takt/error.hpp"

namespace takt::detail {

bool same_name(std::string_view a, std::string_view b) noexcept {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::string in_quotes(std::string_view word) {
  constexpr std::size_t longest = 60;
  std::string shown{word.substr(0, longest)};
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return "'" + shown + (word.size() > longest ? "...'" : "'");
}

std::string system_cause() { return std::generic_category().message(errno != 0 ? errno : EIO); }

std::string read_file(const std::filesystem::path& file, std::size_t limit) {
  std::ifstream stream{file, std::ios::binary};
  std::string text;
  // In pieces, because a pipe or a device does not tell its size.
  for (std::array<char, 16384> piece{}; stream && text.size() <= limit;) {
    stream.read(piece.data(), piece.size());
    text.append(piece.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (text.size() > limit)
    fail(file.string() + ": larger than the limit of " + std::to_string(limit) + " bytes.");
  if (!stream.eof()) fail(file.string() + ": cannot be read: " + system_cause() + ".");
  return text;
}

}  // namespace takt::detail
