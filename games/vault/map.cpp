#include "vault/map.hpp"

namespace vault {

char tile_at(Vec2 point) {
  if (!tiles(0, 0, map[0].size(), map.size()).contains(point)) return '#';
  return map[static_cast<std::size_t>(point.y / tile)][static_cast<std::size_t>(point.x / tile)];
}

}  // namespace vault
