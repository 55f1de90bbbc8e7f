#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "maps/gid.hpp"
#include "takt/kit/tile_map.hpp"

namespace takt::kit {
namespace {

constexpr std::array<Vec2, 4> unit_square{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
constexpr std::array<int, 6> two_triangles{0, 1, 2, 0, 2, 3};

Vec2 scaled(Vec2 point, Vec2 by) noexcept { return {point.x * by.x, point.y * by.y}; }

const Tile& showing(const TileMap& map, Gid gid, const Canvas& canvas) {
  const Tile& tile = map.tile(gid);
  if (tile.animation.empty() || tile.animation.back().until == 0) return tile;
  const std::int64_t time =
      canvas.moment().frame * 1000 / map.frames_per_second % tile.animation.back().until;
  return map.tiles[std::ranges::upper_bound(tile.animation, time, {}, &Tile::Frame::until)->tile];
}

void draw_quad(Canvas& canvas, const Tile& tile, Gid gid, const Rect& area, Color tint) {
  if (!tile.image) return;
  const Vec2 pixels = canvas.image_size(*tile.image);
  std::array<Vertex, 4> quad;
  std::ranges::transform(unit_square, quad.begin(), [&](Vec2 corner) {
    Vec2 from{(bits_of(gid) & flips_x) != 0 ? 1 - corner.x : corner.x,
              (bits_of(gid) & flips_y) != 0 ? 1 - corner.y : corner.y};
    if ((bits_of(gid) & flips_diagonally) != 0) std::swap(from.x, from.y);
    const Vec2 pixel =
        Vec2{tile.source.x, tile.source.y} + scaled(from, {tile.source.width, tile.source.height});
    return Vertex{Vec2{area.x, area.y} + scaled(corner, {area.width, area.height}),
                  tint,
                  {pixel.x / pixels.x, pixel.y / pixels.y}};
  });
  canvas.triangles(quad, two_triangles, tile.image);
}

/// The cells along one axis that may show, from the first up to and without the second.
std::pair<int, int> cells_between(float low, float high, float size, int first, int end) {
  const auto within = [&](float cell) {
    return cell > static_cast<float>(first) ? static_cast<int>(std::min(cell, static_cast<float>(end)))
                                            : first;
  };
  return {within(std::floor(low / size)), within(std::ceil(high / size))};
}

void draw_cells(const TileMap& map, const Layer& layer, Canvas& canvas, const Rect& seen) {
  const auto [left, right] = cells_between(seen.x - map.overhang, seen.x + seen.width + map.overhang,
                                           map.tile_size.x, layer.first.x, layer.end.x);
  const auto [top, bottom] = cells_between(seen.y - map.overhang, seen.y + seen.height + map.overhang,
                                           map.tile_size.y, layer.first.y, layer.end.y);
  for (int row = top; row < bottom; ++row) {
    for (int column = left; column < right; ++column) {
      const Cell cell{map.draws_leftwards ? left + right - 1 - column : column,
                      map.draws_upwards ? top + bottom - 1 - row : row};
      const Gid gid = layer.at(cell);
      if (number_of(gid) == 0) continue;
      const Tile& tile = showing(map, gid, canvas);
      const Vec2 size = (bits_of(gid) & flips_diagonally) != 0 ? Vec2{tile.size.y, tile.size.x} : tile.size;
      const Vec2 foot =
          scaled({static_cast<float>(cell.x), static_cast<float>(cell.y + 1)}, map.tile_size) + tile.offset;
      draw_quad(canvas, tile, gid, {foot.x, foot.y - size.y, size.x, size.y}, layer.tint);
    }
  }
}

// An object's place has its layer's offset already.
void draw_objects(const TileMap& map, const Layer& layer, Canvas& canvas, const Rect& seen) {
  for (const std::size_t index : layer.drawn_objects) {
    const MapObject& object = layer.objects[index];
    const Tile& tile = showing(map, object.gid, canvas);
    if (!tile.image) continue;
    const Vec2 size{object.area.width, object.area.height};
    const Vec2 corner = Vec2{object.area.x, object.area.y} - object.place +
                        scaled(tile.offset, {size.x / tile.size.x, size.y / tile.size.y});
    const float reach = 2 * (length(corner) + length(size));
    if (!Rect::around(object.place - layer.offset, {reach, reach}).overlaps(seen)) continue;
    const auto turned = canvas.transform({object.place - layer.offset, 1, object.turns});
    draw_quad(canvas, tile, object.gid, {corner.x, corner.y, size.x, size.y}, layer.tint);
  }
}

void draw_image(const Layer& layer, Canvas& canvas, const Rect& seen) {
  constexpr int endless = 1 << 24;
  const Vec2 size = canvas.image_size(*layer.image);
  const auto [left, right] = cells_between(seen.x, seen.x + seen.width, size.x,
                                           layer.repeats_x ? -endless : 0, layer.repeats_x ? endless : 1);
  const auto [top, bottom] = cells_between(seen.y, seen.y + seen.height, size.y,
                                           layer.repeats_y ? -endless : 0, layer.repeats_y ? endless : 1);
  for (int row = top; row < bottom; ++row) {
    for (int column = left; column < right; ++column) {
      const Vec2 corner = scaled({static_cast<float>(column), static_cast<float>(row)}, size);
      canvas.sprite(*layer.image, {corner.x, corner.y, size.x, size.y}, {.tint = layer.tint});
    }
  }
}

void draw_layer(const TileMap& map, const Layer& one, Canvas& canvas, const Rect& visible) {
  const Vec2 shift = one.offset + scaled(visible.center() - map.parallax_origin, Vec2{1, 1} - one.parallax);
  const auto moved = canvas.transform({shift});
  const Rect seen{visible.x - shift.x, visible.y - shift.y, visible.width, visible.height};
  draw_cells(map, one, canvas, seen);
  draw_objects(map, one, canvas, seen);
  if (one.image) draw_image(one, canvas, seen);
}

void draw_visible(const TileMap& map, std::span<const Layer> layers, Canvas& canvas, const Rect& visible) {
  for (const Layer& layer : layers)
    if (layer.visible) draw_layer(map, layer, canvas, visible);
}

}  // namespace

void TileMap::draw(Canvas& canvas, const Rect& visible) const {
  if (background) canvas.rect(visible, *background);
  draw_visible(*this, layers, canvas, visible);
}

void TileMap::draw_under(std::string_view name, Canvas& canvas, const Rect& visible) const {
  if (background) canvas.rect(visible, *background);
  draw_visible(*this, {layers.data(), &layer(name)}, canvas, visible);
}

void TileMap::draw_over(std::string_view name, Canvas& canvas, const Rect& visible) const {
  draw_visible(*this, {&layer(name) + 1, layers.data() + layers.size()}, canvas, visible);
}

void TileMap::draw_tile(Gid gid, Canvas& canvas, const Rect& where, Color tint) const {
  draw_quad(canvas, showing(*this, gid, canvas), gid, where, tint);
}

}  // namespace takt::kit
