#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "takt/math.hpp"

// Moving and finding among tiles. All of it gives the same bits on every platform.

namespace takt::kit {

struct Cell {
  int x = 0;
  int y = 0;

  bool operator==(const Cell&) const = default;
};

enum class Ground : std::uint8_t {
  open,
  platform,  ///< stops only what comes from above
  solid,
};

/// What is in the way. `TileMap::grid` gives one, or make your own. For all that takes a grid, a size that is
/// not above 0 and a place that is not finite, or over a million cells away, are an `Error`.
struct Grid {
  Vec2 cell_size{};
  std::function<Ground(Cell)> at{};

  [[nodiscard]] Cell cell_of(Vec2 point) const;
  [[nodiscard]] Vec2 center_of(Cell cell) const noexcept;
};

struct Slide {
  Vec2 center{};  ///< of the box, where it has come to
  bool hit_left = false, hit_right = false, hit_top = false;
  bool hit_bottom = false;  ///< seen from the side, it stands
};

/// Moves a box until it touches a wall, and then along that. However fast it is, it passes through none. A
/// box that starts inside a wall can move out of it.
[[nodiscard]] Slide slide(const Grid& grid, const Rect& box, Vec2 motion);

struct PathOptions {
  bool diagonals = true;            ///< never past the corner of a solid cell
  std::size_t most_cells = 20'000;  ///< to look at, before it gives up
};

/// A shortest way for something that fits in a cell, seen from above: the centres of the cells after that of
/// `from`, up to that of `to`. Nothing if there is none.
[[nodiscard]] std::optional<std::vector<Vec2>> find_path(const Grid& grid, Vec2 from, Vec2 to,
                                                         const PathOptions& options = {});

}  // namespace takt::kit
