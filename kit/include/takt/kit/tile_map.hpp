#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takt/canvas.hpp"
#include "takt/kit/grid.hpp"
#include "takt/kit/properties.hpp"

// A map from Tiled, as `Files::map` reads it. Places and sizes are in its pixels.

namespace takt::kit {

/// A tile as it is placed: its number in `TileMap::tiles`, and in the highest bits how it is flipped.
enum class Gid : std::uint32_t { none };

struct Tile {
  struct Frame {
    std::uint32_t tile = 0;  ///< in `TileMap::tiles`
    std::int64_t until = 0;  ///< in milliseconds, from the animation's start
  };

  std::string type{};  ///< its class
  Properties properties{};
  Ground ground = Ground::open;  ///< from its bool property `solid` or `platform`

  std::optional<ImageId> image{};
  Rect source{};  ///< in that image
  Vec2 size{};    ///< at which a layer draws it
  Vec2 offset{};
  Vec2 anchor{0, 1};  ///< the point of it that is an object's place, from 0 to 1
  std::vector<Frame> animation{};
};

struct MapObject {
  enum class Shape : std::uint8_t { rectangle, ellipse, point, polygon, polyline, text, tile };

  int id = 0;
  std::string name{};
  std::string type{};       ///< its class, or else that of its template or its tile
  Properties properties{};  ///< with those of its template and its tile
  Shape shape = Shape::rectangle;
  Rect area{};   ///< in the map, with its layer's offset, before it is turned. A point has no size
  Vec2 place{};  ///< what Tiled shows as its x and y, with that offset. It turns about this point
  float turns = 0;
  std::vector<Vec2> points{};  ///< of a polygon or a polyline, in the map, before it is turned
  std::string text{};
  Gid gid = Gid::none;
  bool visible = true;
};

/// A group is not a layer here. It has passed its offset, parallax, tint and visibility on to the layers in
/// it.
struct Layer {
  static constexpr int chunk_side = 16;

  /// `Gid::none` outside the layer.
  [[nodiscard]] Gid at(Cell cell) const noexcept;

  std::string name{};
  std::string type{};  ///< its class
  Properties properties{};
  Ground ground = Ground::open;  ///< of all its tiles, from its bool property `solid` or `platform`
  bool visible = true;
  Color tint{};  ///< with its opacity
  Vec2 offset{};
  Vec2 parallax{1, 1};

  Cell first{}, end{};       ///< its cells lie from the one up to, and without, the other
  std::vector<Gid> cells{};  ///< row by row, or else in an infinite map:
  std::map<std::pair<int, int>, std::array<Gid, std::size_t{chunk_side} * chunk_side>> chunks{};

  std::vector<MapObject> objects{};          ///< in the file's order
  std::vector<std::size_t> drawn_objects{};  ///< those that are tiles, in the order of drawing

  std::optional<ImageId> image{};
  bool repeats_x = false, repeats_y = false;
};

struct TileMap {
  /// Draws the tiles, the images and the objects that are tiles. `visible` is what the picture shows of the
  /// map, as from `Camera::visible`: it sets the parallax, and only that much is drawn.
  void draw(Canvas& canvas, const Rect& visible) const;
  /// The same for the layers under or over the one of that name, which is left out. Draw your figures in
  /// between.
  void draw_under(std::string_view name, Canvas& canvas, const Rect& visible) const;
  void draw_over(std::string_view name, Canvas& canvas, const Rect& visible) const;
  /// For an object that you draw yourself.
  void draw_tile(Gid gid, Canvas& canvas, const Rect& where, Color tint = {}) const;

  /// The first of that name. None is an `Error`, which lists the names.
  [[nodiscard]] const Layer& layer(std::string_view name) const;
  [[nodiscard]] const MapObject& object(std::string_view name) const;
  /// Those of one class, from all layers in their order.
  [[nodiscard]] std::vector<const MapObject*> objects_of(std::string_view wanted) const;
  /// For `Gid::none` it gives a tile with no image, class or property.
  [[nodiscard]] const Tile& tile(Gid gid) const;

  /// The most solid ground that any layer has in a cell, visible or not. It refers to this map.
  [[nodiscard]] Grid grid() const;

  std::string file{};
  std::string type{};  ///< its class
  Properties properties{};
  Vec2 tile_size{};
  Rect area{};  ///< of all its cells, as for `Camera::limits`
  std::optional<Color> background{};
  std::vector<Layer> layers{};  ///< the lowest first
  std::vector<Tile> tiles{1};

  // What `draw` needs.
  Vec2 parallax_origin{};
  bool draws_leftwards = false, draws_upwards = false;
  float overhang = 0;          ///< the farthest that a tile reaches out of its cell
  int frames_per_second = 60;  ///< animated tiles go by the world's frames
};

}  // namespace takt::kit
