#include "takt/kit/tile_map.hpp"

#include <algorithm>

#include "files/lookup.hpp"
#include "maps/gid.hpp"

namespace takt::kit {

Gid Layer::at(Cell cell) const noexcept {
  if (cell.x < first.x || cell.x >= end.x || cell.y < first.y || cell.y >= end.y) return Gid::none;
  if (chunks.empty())
    return cells[static_cast<std::size_t>(((cell.y - first.y) * (end.x - first.x)) + cell.x - first.x)];
  const InChunk place{cell};
  const auto found = chunks.find(place.chunk);
  return found == chunks.end() ? Gid::none : found->second[place.index];
}

const Layer& TileMap::layer(std::string_view name) const { return named(layers, name, file, "layer"); }

const MapObject& TileMap::object(std::string_view name) const {
  std::vector<MapObject> others;
  for (const Layer& each : layers) {
    if (const auto found = std::ranges::find(each.objects, name, &MapObject::name);
        found != each.objects.end())
      return *found;
  }
  for (const Layer& each : layers) others.insert(others.end(), each.objects.begin(), each.objects.end());
  refuse_name(others, name, file, "object");
}

std::vector<const MapObject*> TileMap::objects_of(std::string_view wanted) const {
  std::vector<const MapObject*> found;
  for (const Layer& each : layers) {
    for (const MapObject& object : each.objects)
      if (object.type == wanted) found.push_back(&object);
  }
  return found;
}

const Tile& TileMap::tile(Gid gid) const {
  if (number_of(gid) >= tiles.size())
    throw Error{file + " has no such tile. A Gid counts only in its own map."};
  return tiles[number_of(gid)];
}

Grid TileMap::grid() const {
  return {tile_size, [this](Cell cell) {
            Ground most = Ground::open;
            for (const Layer& each : layers) {
              if (const std::uint32_t number = number_of(each.at(cell)))
                most = std::max({most, each.ground, tiles[number].ground});
            }
            return most;
          }};
}

}  // namespace takt::kit
