#include <algorithm>
#include <array>
#include <cstdlib>
#include <queue>
#include <tuple>
#include <unordered_map>

#include "takt/kit/grid.hpp"

// A*, in whole numbers. No two entries of its queue are equal, so every standard library takes them in one
// order.

namespace takt::kit {
namespace {

constexpr std::int64_t straight = 70;
constexpr std::int64_t slanted = 99;
constexpr std::array<Cell, 8> neighbours{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

struct Reached {
  std::int64_t cost;
  Cell from;
};

std::int64_t key_of(Cell cell) noexcept { return (std::int64_t{cell.y} * (std::int64_t{1} << 32U)) + cell.x; }

std::int64_t least_cost(Cell from, Cell to, bool diagonals) noexcept {
  const std::int64_t x = std::abs(from.x - to.x);
  const std::int64_t y = std::abs(from.y - to.y);
  return (straight * (x + y)) - (diagonals ? ((2 * straight) - slanted) * std::min(x, y) : 0);
}

}  // namespace

std::optional<std::vector<Vec2>> find_path(const Grid& grid, Vec2 from, Vec2 to, const PathOptions& options) {
  const Cell start = grid.cell_of(from);
  const Cell goal = grid.cell_of(to);
  const auto is_open = [&](Cell cell) { return grid.at(cell) != Ground::solid; };
  if (!is_open(goal)) return std::nullopt;

  using Entry =
      std::tuple<std::int64_t, std::int64_t, int, int>;  // the whole way, what is left of it, and the cell
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::unordered_map<std::int64_t, Reached> reached{{key_of(start), {0, start}}};
  queue.emplace(0, 0, start.x, start.y);
  while (!queue.empty() && reached.size() <= options.most_cells) {
    const auto [whole, left, x, y] = queue.top();
    queue.pop();
    const Cell cell{x, y};
    if (cell == goal) {
      std::vector<Vec2> path;
      for (Cell each = goal; each != start; each = reached.at(key_of(each)).from)
        path.push_back(grid.center_of(each));
      std::ranges::reverse(path);
      return path;
    }
    if (whole - left > reached.at(key_of(cell)).cost) continue;  // a shorter way has been found since
    for (const Cell step : neighbours) {
      const Cell next{x + step.x, y + step.y};
      const bool slants = step.x != 0 && step.y != 0;
      if (!is_open(next) || (slants && !(options.diagonals && is_open({next.x, y}) && is_open({x, next.y}))))
        continue;
      const Reached way{whole - left + (slants ? slanted : straight), cell};
      const auto [known, is_new] = reached.try_emplace(key_of(next), way);
      if (!is_new && known->second.cost <= way.cost) continue;
      known->second = way;
      const std::int64_t rest = least_cost(next, goal, options.diagonals);
      queue.emplace(way.cost + rest, rest, next.x, next.y);
    }
  }
  return std::nullopt;
}

}  // namespace takt::kit
