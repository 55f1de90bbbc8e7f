#pragma once

#include <map>
#include <optional>

#include "files/document.hpp"

namespace takt::kit {

/// Reads one map, with the tilesets and templates that it names. TMX and JSON differ only in some names, so
/// the same code reads both.
class MapReader {
 public:
  /// The most memory that a map may take. A cell takes 4 bytes.
  static constexpr std::size_t memory_limit = std::size_t{128} << 20U;

  MapReader(Files& files, TileMap& map) : files_(files), map_(map) {}

  void read(const Node& root);

 private:
  struct Template {
    MapObject object;
    Vec2 size;
  };

  // tileset.cpp
  std::uint32_t read_tileset(const Node& reference, std::optional<std::uint32_t> first);
  void cut_into_tiles(const Node& tileset, std::uint32_t first, const Tile& like);
  void read_tile(const Node& tileset, const Node& node, std::uint32_t first, const Tile& like);
  void fit(const Node& tileset, Tile& tile);
  Tile& tile_numbered(const Node& place, std::int64_t number);

  // objects.cpp
  void read_objects(const Node& node, Layer& layer);
  Template read_object(const Node& node, Template base);
  const Template& template_of(const Node& node);

  // map_reader.cpp
  void read_layers(const Node& parent, const Layer& group, std::size_t depth);
  void read_tile_layer(const Node& node, Layer& layer);
  void read_chunk(const Node& format, const Node& chunk, Layer& layer);
  void check_tiles(const Node& place, std::span<const Gid> cells) const;
  void read_properties(const Node& owner, Properties& properties, const std::string& prefix = {},
                       std::size_t depth = 0);
  void read_members(const Node& object, Properties& properties, const std::string& prefix);
  [[nodiscard]] std::optional<ImageId> image_of(const Node& owner);
  [[nodiscard]] static std::string class_of(const Node& node, const std::string& usual = {});
  [[nodiscard]] static Ground ground_of(const Node& place, const Properties& properties);
  /// Counts memory before it is taken, so that a small file cannot ask for much.
  void spend(const Node& place, std::uint64_t bytes);

  Files& files_;
  TileMap& map_;
  std::map<std::filesystem::path, std::uint32_t> tilesets_;  // those in files, with their first numbers
  std::map<std::filesystem::path, Template> templates_;
  bool infinite_ = false;
  std::uint64_t spent_ = 0;
};

inline constexpr std::int64_t longest_side = 1 << 20;

}  // namespace takt::kit
