#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "takt/math.hpp"

namespace vault {

using takt::Rect;
using takt::Vec2;

inline constexpr float tile = 30;

// clang-format off
// # is wall, : is the wisps' nest, and ^ is fire.
inline constexpr std::array<std::string_view, 16> map{
    "################################",
    "#.........#..........#.........#",
    "#.........#..........#....#....#",
    "#.........#..........#....#....#",
    "#.........................#....#",
    "#.........#..........#....#....#",
    "#.........#..........#....######",
    "#.........#..........#.........#",
    "########################.#######",
    "#.........#..^^^^^^..#.......::#",
    "#.........#..^^^^^^..#.......::#",
    "#.........#..^^^^^^..#.......::#",
    "#............^^^^^^..........::#",
    "#.........#..^^^^^^..#.......::#",
    "#.........#..^^^^^^..#.......::#",
    "################################",
};

// clang-format on

/// The middle of a tile.
constexpr Vec2 at(float column, float row) { return {(column + 0.5F) * tile, (row + 0.5F) * tile}; }

constexpr Rect tiles(float column, float row, float columns, float rows) {
  return {column * tile, row * tile, columns * tile, rows * tile};
}

enum class Room { gatehouse, lock, twins, roost, furnace, treasury };

inline constexpr std::array rooms{tiles(1, 1, 9, 7),  tiles(11, 1, 10, 7), tiles(22, 1, 9, 7),
                                  tiles(22, 9, 7, 6), tiles(11, 9, 10, 6), tiles(1, 9, 9, 6)};

constexpr const Rect& area_of(Room room) { return rooms[static_cast<std::size_t>(room)]; }

/// Beyond the map there is wall.
char tile_at(Vec2 point);

inline bool near(Vec2 a, Vec2 b, float reach) { return length(a - b) < reach; }

}  // namespace vault
