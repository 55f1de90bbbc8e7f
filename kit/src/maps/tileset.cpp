#include <algorithm>
#include <cmath>

#include "files/image_size.hpp"
#include "maps/gid.hpp"
#include "maps/map_reader.hpp"

namespace takt::kit {
namespace {

Vec2 anchor_of(const std::string& alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  const auto part = [](bool start, bool end) { return start ? 0.0F : 0.5F + (end ? 0.5F : 0.0F); };
  return {part(alignment.ends_with("left"), alignment.ends_with("right")),
          part(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

// An old file leaves the size out.
Cell image_size(const Node& owner) {
  const Node node = owner.json ? owner : owner.child("image");
  const char* width = owner.json ? "imagewidth" : "width";
  if (node.has(width)) {
    return {static_cast<int>(node.whole(width, 1, longest_side)),
            static_cast<int>(node.whole(owner.json ? "imageheight" : "height", 1, longest_side))};
  }
  const std::optional<Cell> size = size_of_image(node.file(owner.json ? "image" : "source"));
  if (!size || std::max(size->x, size->y) > longest_side)
    node.refuse("Its image cannot be read. Use PNG, JPEG, BMP, GIF or TGA.");
  return *size;
}

}  // namespace

// Without `first`, as for a template's tileset, it takes the numbers that the map has given it, or new ones.
std::uint32_t MapReader::read_tileset(const Node& reference, std::optional<std::uint32_t> first) {
  std::optional<Document> external;
  if (reference.has("source")) {
    const auto [known, is_new] =
        tilesets_.try_emplace(reference.file("source"), first.value_or(map_.tiles.size()));
    if (!is_new && !first) return known->second;
    if (!is_new) reference.refuse("The map has this tileset twice.");
    external.emplace(files_, known->first, &reference);
  }
  const auto start = first.value_or(static_cast<std::uint32_t>(map_.tiles.size()));
  const Node tileset = external ? external->root() : reference;

  const Node offset = tileset.child("tileoffset");
  Tile like{.image = image_of(tileset),
            .offset{offset.real("x", 0), offset.real("y", 0)},
            .anchor = anchor_of(tileset.word("objectalignment"))};
  if (like.image) cut_into_tiles(tileset, start, like);
  like.image.reset();
  for (const Node& tile : tileset.children("tile", "tiles")) read_tile(tileset, tile, start, like);
  return start;
}

// By the image's size, as Tiled does. An old file has no count.
void MapReader::cut_into_tiles(const Node& tileset, std::uint32_t first, const Tile& like) {
  const std::int64_t width = tileset.whole("tilewidth", 1, longest_side);
  const std::int64_t height = tileset.whole("tileheight", 1, longest_side);
  const std::int64_t margin = tileset.whole("margin", 0, longest_side, 0);
  const std::int64_t spacing = tileset.whole("spacing", 0, longest_side, 0);
  const Cell image = image_size(tileset);
  const std::int64_t columns = std::max<std::int64_t>((image.x - margin + spacing) / (width + spacing), 0);
  const std::int64_t rows = std::max<std::int64_t>((image.y - margin + spacing) / (height + spacing), 0);
  spend(tileset, static_cast<std::uint64_t>(columns * rows) * 64);  // also where it covers another's numbers
  tile_numbered(tileset, first + (columns * rows) - 1);
  for (std::int64_t index = 0; index < columns * rows; ++index) {
    Tile& tile = tile_numbered(tileset, first + index) = like;
    const std::int64_t row = index / columns;
    tile.source = {static_cast<float>(margin + (index % columns * (width + spacing))),
                   static_cast<float>(margin + (row * (height + spacing))), static_cast<float>(width),
                   static_cast<float>(height)};
    fit(tileset, tile);
  }
}

void MapReader::read_tile(const Node& tileset, const Node& node, std::uint32_t first, const Tile& like) {
  std::vector<Tile::Frame> animation;
  for (const Node& frame : (node.json ? node : node.child("animation")).children("frame", "animation")) {
    const std::int64_t number = first + frame.whole("tileid", 0, number_bits);
    tile_numbered(frame, number);
    animation.push_back(
        {static_cast<std::uint32_t>(number),
         (animation.empty() ? 0 : animation.back().until) + frame.whole("duration", 0, INT32_MAX)});
  }
  Tile& tile = tile_numbered(node, first + node.whole("id", 0, number_bits));
  if (const std::optional<ImageId> own = image_of(node)) {
    tile = like;
    tile.image = own;
    const Cell image = image_size(node);
    tile.source = {node.real("x", 0), node.real("y", 0),
                   static_cast<float>(node.whole("width", 1, longest_side, image.x)),
                   static_cast<float>(node.whole("height", 1, longest_side, image.y))};
    fit(tileset, tile);
  }
  tile.type = class_of(node);
  tile.animation = std::move(animation);
  read_properties(node, tile.properties);
  tile.ground = ground_of(node, tile.properties);
}

void MapReader::fit(const Node& tileset, Tile& tile) {
  tile.size = {tile.source.width, tile.source.height};
  if (tileset.word("tilerendersize") == "grid") {
    const float scale = std::min(map_.tile_size.x / tile.size.x, map_.tile_size.y / tile.size.y);
    tile.size = tileset.word("fillmode") == "preserve-aspect-fit" ? tile.size * scale : map_.tile_size;
    tile.offset += Vec2{map_.tile_size.x - tile.size.x, tile.size.y - map_.tile_size.y} / 2;
  }
  const float beyond = std::max(tile.size.x, tile.size.y) - std::min(map_.tile_size.x, map_.tile_size.y);
  map_.overhang = std::max(
      map_.overhang, std::max(beyond, 0.0F) + std::max(std::abs(tile.offset.x), std::abs(tile.offset.y)));
}

Tile& MapReader::tile_numbered(const Node& place, std::int64_t number) {
  if (number >= std::ssize(map_.tiles)) {
    spend(place, static_cast<std::uint64_t>(number + 1 - std::ssize(map_.tiles)) * sizeof(Tile));
    map_.tiles.resize(static_cast<std::size_t>(number) + 1);
  }
  return map_.tiles[static_cast<std::size_t>(number)];
}

}  // namespace takt::kit
