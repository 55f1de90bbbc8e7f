#pragma once

#include <cstdint>

#include "takt/kit/tile_map.hpp"

namespace takt::kit {

inline constexpr std::uint32_t flips_x = 1U << 31U, flips_y = 1U << 30U, flips_diagonally = 1U << 29U;
/// The bit above these is for hexagonal maps, and may be left over from one.
inline constexpr std::uint32_t number_bits = (1U << 28U) - 1;

constexpr std::uint32_t bits_of(Gid gid) noexcept { return static_cast<std::uint32_t>(gid); }
constexpr std::uint32_t number_of(Gid gid) noexcept { return bits_of(gid) & number_bits; }

/// The chunk that holds a cell, and the cell's place in it.
struct InChunk {
  explicit constexpr InChunk(Cell cell) noexcept
      : chunk(cell.y >> 4, cell.x >> 4),
        index(static_cast<std::size_t>(((cell.y & 15) * Layer::chunk_side) + (cell.x & 15))) {}

  std::pair<int, int> chunk;
  std::size_t index;
};
static_assert(Layer::chunk_side == 16);

}  // namespace takt::kit
