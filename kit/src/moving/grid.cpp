#include "takt/kit/grid.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "takt/error.hpp"

namespace takt::kit {
namespace {

/// A box along one axis, in cells.
struct Extent {
  double low, high;
  /// So that a box is not inside the cell that it touches, also after rounding to `float`.
  double skin;

  [[nodiscard]] int first() const noexcept { return static_cast<int>(std::floor(low + skin)); }
  [[nodiscard]] int last() const noexcept { return static_cast<int>(std::ceil(high - skin)) - 1; }
};

Extent extent_of(double start, double size, double cell) {
  const double low = std::min(start, start + size) / cell;
  const double high = std::max(start, start + size) / cell;
  const double skin = 1e-4 + (std::max(std::abs(low), std::abs(high)) * 3e-7);
  return {low, std::max(high, low + (3 * skin)), skin};
}

// A step of less than a cell. True if it is stopped.
bool advance(Extent& along, const Extent& across, double step, const auto& blocks) {
  const Extent next{along.low + step, along.high + step, 0};
  // What `across` has let pass, and rounding has then moved, must not count as inside a wall.
  const Extent deep{along.low, along.high, 2 * along.skin};
  const int entered = step > 0 ? next.last() : next.first();
  bool stopped = false;
  if (step != 0 && entered != (step > 0 ? deep.last() : deep.first())) {
    for (int other = across.first(); other <= across.last() && !stopped; ++other)
      stopped = blocks(entered, other);
  }
  if (stopped) step = step > 0 ? entered - along.high : entered + 1 - along.low;
  along.low += step;
  along.high += step;
  return stopped;
}

}  // namespace

Cell Grid::cell_of(Vec2 point) const {
  constexpr double farthest = 1e6;
  const bool has_size = cell_size.x > 0 && cell_size.y > 0;
  if (!has_size || !at) throw Error{"A Grid needs a cell_size above 0, and the function `at`."};
  const double x = std::floor(static_cast<double>(point.x) / cell_size.x);
  const double y = std::floor(static_cast<double>(point.y) / cell_size.y);
  const bool in_reach = std::abs(x) <= farthest && std::abs(y) <= farthest;  // false for NaN
  if (!in_reach)
    throw Error{
        "This place is not finite, or over a million cells away. Look for a division by zero, or an endless "
        "fall."};
  return {static_cast<int>(x), static_cast<int>(y)};
}

Vec2 Grid::center_of(Cell cell) const noexcept {
  return {(static_cast<float>(cell.x) + 0.5F) * cell_size.x,
          (static_cast<float>(cell.y) + 0.5F) * cell_size.y};
}

Slide slide(const Grid& grid, const Rect& box, Vec2 motion) {
  for (const Vec2 corner : {Vec2{box.x, box.y}, Vec2{box.x + box.width, box.y + box.height} + motion})
    static_cast<void>(grid.cell_of(corner));
  Extent x = extent_of(box.x, box.width, grid.cell_size.x);
  Extent y = extent_of(box.y, box.height, grid.cell_size.y);
  const std::array start{x.low, y.low};
  const std::array cells{static_cast<double>(motion.x) / grid.cell_size.x,
                         static_cast<double>(motion.y) / grid.cell_size.y};
  const int steps = static_cast<int>(std::ceil(2 * std::max(std::abs(cells[0]), std::abs(cells[1]))));

  bool hit_x = false;
  bool hit_y = false;
  for (int step = 0; step < steps; ++step) {
    hit_x = advance(x, y, cells[0] / steps,
                    [&](int column, int row) { return grid.at({column, row}) == Ground::solid; });
    hit_y = advance(y, x, cells[1] / steps, [&](int row, int column) {
      return grid.at({column, row}) >= (motion.y > 0 ? Ground::platform : Ground::solid);
    });
    if ((hit_x || motion.x == 0) && (hit_y || motion.y == 0)) break;
  }
  const Vec2 center{static_cast<float>(box.x + (box.width / 2.0) + ((x.low - start[0]) * grid.cell_size.x)),
                    static_cast<float>(box.y + (box.height / 2.0) + ((y.low - start[1]) * grid.cell_size.y))};
  return {center, hit_x && motion.x < 0, hit_x && motion.x > 0, hit_y && motion.y < 0, hit_y && motion.y > 0};
}

}  // namespace takt::kit
