#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace takt::detail {

inline bool continues_character(char byte) noexcept {
  return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80;
}

/// The bytes of the character that `text` starts with. 0 for a control character, or if it is no UTF-8.
inline std::size_t printable_size(std::string_view text) noexcept {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  if (text.empty() || byte(0) < 0x80) return !text.empty() && byte(0) >= ' ' && byte(0) != 0x7f ? 1 : 0;
  if (byte(0) < 0xc0 || byte(0) > 0xf4) return 0;
  const std::size_t size = 2U + (byte(0) >= 0xe0 ? 1U : 0U) + (byte(0) >= 0xf0 ? 1U : 0U);
  if (text.size() < size) return 0;
  char32_t code = byte(0) & (0x7fU >> size);
  for (std::size_t at = 1; at < size; ++at) {
    if (!continues_character(text[at])) return 0;
    code = (code << 6U) | (byte(at) & 0x3fU);
  }
  constexpr std::array<char32_t, 3> lowest{0xa0, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code < 0xe000;
  return code >= lowest[size - 2] && code <= 0x10ffff && !surrogate ? size : 0;
}

/// With a question mark for each byte that is no UTF-8, and for each control character but those `allowed`.
inline std::string printable(std::string_view text, std::string_view allowed = {}) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t size = allowed.find(text.front()) != std::string_view::npos ? 1 : printable_size(text);
    safe += size > 0 ? text.substr(0, size) : "?";
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return safe;
}

}  // namespace takt::detail
