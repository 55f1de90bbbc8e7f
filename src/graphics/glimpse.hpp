#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "takt/canvas.hpp"
#include "takt/detail/base/mix.hpp"

namespace takt::detail {

/// The gist of one drawing call, for a program that looks at a game as a player does. Calls of one `sort` are
/// likely to show the same kind of thing: they have the same function, colour, image and first letters.
struct Glimpse {
  std::uint64_t sort = 0;
  std::optional<Vec2> place{};  ///< as if there were no camera
  float size = 0;
  float opacity = 1;
  std::optional<double> number{};  ///< the first in its text

  // Each takes in one argument of the call.
  void add(Vec2 point) noexcept { place = place.value_or(point); }
  void add(float length) noexcept { size += length; }
  void add(const Rect& area) noexcept {
    add(Vec2{area.x, area.y});
    size += area.width + area.height;
  }
  void add(Color color) noexcept {
    opacity = static_cast<float>(std::exchange(color.alpha, 0)) / 255;
    sort = mixed(sort, std::bit_cast<std::uint32_t>(color));
  }
  void add(ImageId image) noexcept { sort = mixed(sort, static_cast<std::uint64_t>(image)); }
  void add(std::optional<ImageId> image) noexcept {
    if (image) add(*image);
  }
  void add(std::span<const Vec2> corners) noexcept {
    if (!corners.empty()) add(corners.front());
  }
  void add(std::span<const Vertex> vertices) noexcept {
    if (vertices.empty()) return;
    add(vertices.front().position);
    add(vertices.front().color);
  }
  void add(std::string_view text) noexcept {
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    auto at = std::ranges::find_if(text, is_digit);
    for (const char letter : std::string_view{text.begin(), at}.substr(0, 4))
      sort = mixed(sort, static_cast<unsigned char>(letter));
    for (; at != text.end() && is_digit(*at); ++at) number = (10 * number.value_or(0)) + (*at - '0');
    size += static_cast<float>(text.size());
  }
  template <class Other>
  void add(const Other& /*says little*/) noexcept {}
};

}  // namespace takt::detail
