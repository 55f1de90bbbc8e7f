#pragma once

#include <span>
#include <string>

#include "tower/shared.hpp"

namespace tower {

/// A column of rows, one of which is marked.
struct Menu {
  struct Row {
    std::string label;
    std::string value{};
  };

  std::size_t size = 0;
  std::size_t marked = 0;

  /// Moves the mark with `up` and `down`, for ever.
  Task<> browse(const takt::Controls& input, takt::Audio& audio);
  /// The same until `confirm`, and gives the row.
  Task<std::size_t> choose(const takt::Controls& input, takt::Audio& audio);

  void draw(takt::Canvas& canvas, std::span<const Row> rows, Vec2 corner, float width) const;
};

}  // namespace tower
