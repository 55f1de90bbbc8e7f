#pragma once

#include <array>
#include <string_view>

#include "base/utf8.hpp"
#include "takt/input.hpp"

namespace takt::detail {

/// As a script spells them, by `Axis`.
inline constexpr std::array<std::string_view, 6> axis_names{"left_x",  "left_y",       "right_x",
                                                            "right_y", "left_trigger", "right_trigger"};

/// Moves whole characters from `text` to one frame's input. Enter or Escape is the frame's last, so that what
/// follows is left for the next box.
inline void take_typed(std::string_view& text, SeatInput& input) noexcept {
  std::size_t size = std::min(text.size(), input.text.size());
  while (size < text.size() && continues_character(text[size])) --size;
  if (const std::size_t end = text.substr(0, size).find_first_of("\n\x1b"); end < size) size = end + 1;
  std::ranges::copy(text.substr(0, size), input.text.begin());
  text.remove_prefix(size);
}

}  // namespace takt::detail
