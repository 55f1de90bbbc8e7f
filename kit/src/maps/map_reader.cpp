#include "maps/map_reader.hpp"

#include <algorithm>
#include <cmath>

#include "files/lookup.hpp"
#include "maps/cells.hpp"
#include "maps/gid.hpp"

namespace takt::kit {
namespace {

constexpr std::size_t deepest_group = 24;

Color product_of(Color a, Color b) {
  const auto times = [](int x, int y) { return static_cast<std::uint8_t>(((x * y) + 127) / 255); };
  return {times(a.red, b.red), times(a.green, b.green), times(a.blue, b.blue), times(a.alpha, b.alpha)};
}

Layer looks_of(const Node& node, const Layer& group) {
  const auto opacity =
      static_cast<std::uint8_t>(std::lround(std::clamp(node.real("opacity", 1), 0.0F, 1.0F) * 255));
  return {
      .name = node.text("name"),
      .type = node.text("class"),
      .visible = group.visible && node.flag("visible", true),
      .tint =
          product_of(product_of(group.tint, node.color("tintcolor").value_or(Color{})), {.alpha = opacity}),
      .offset = group.offset + Vec2{node.real("offsetx", 0), node.real("offsety", 0)},
      .parallax{group.parallax.x * node.real("parallaxx", 1), group.parallax.y * node.real("parallaxy", 1)}};
}

void widen(Cell& first, Cell& end, Cell other_first, Cell other_end) {
  const bool empty = first == end;
  first = empty ? other_first : Cell{std::min(first.x, other_first.x), std::min(first.y, other_first.y)};
  end = empty ? other_end : Cell{std::max(end.x, other_end.x), std::max(end.y, other_end.y)};
}

Cell size_of(const Node& node) {
  return {static_cast<int>(node.whole("width", 0, longest_side)),
          static_cast<int>(node.whole("height", 0, longest_side))};
}

std::uint64_t count_of(Cell size) {
  return static_cast<std::uint64_t>(size.x) * static_cast<std::uint64_t>(size.y);
}

}  // namespace

TileMap Files::map(const std::filesystem::path& name) {
  const Document document{*this, (folder_ / name).lexically_normal()};
  TileMap map{.file = name.generic_string(), .frames_per_second = game_.frames_per_second};
  MapReader{*this, map}.read(document.root());
  return map;
}

void MapReader::read(const Node& root) {
  if (!root.has("orientation")) root.refuse("This is no map from Tiled: it names no orientation.");
  if (root.word("orientation") != "orthogonal")
    root.refuse("The map is " + in_quotes(root.word("orientation")) +
                ", and only orthogonal maps are supported.");
  map_.tile_size = {static_cast<float>(root.whole("tilewidth", 1, longest_side)),
                    static_cast<float>(root.whole("tileheight", 1, longest_side))};
  infinite_ = root.flag("infinite", false);
  map_.type = root.text("class");
  map_.background = root.color("backgroundcolor");
  map_.parallax_origin = {root.real("parallaxoriginx", 0), root.real("parallaxoriginy", 0)};
  map_.draws_leftwards = root.word("renderorder").starts_with("left");
  map_.draws_upwards = root.word("renderorder").ends_with("up");
  read_properties(root, map_.properties);
  for (const Node& tileset : root.children("tileset", "tilesets"))
    read_tileset(tileset, static_cast<std::uint32_t>(tileset.whole("firstgid", 1, number_bits)));
  read_layers(root, {}, 0);

  Cell first{};
  Cell end = infinite_ ? Cell{} : size_of(root);
  for (const Layer& layer : map_.layers)
    if (!layer.chunks.empty()) widen(first, end, layer.first, layer.end);
  map_.area = {static_cast<float>(first.x) * map_.tile_size.x, static_cast<float>(first.y) * map_.tile_size.y,
               static_cast<float>(end.x - first.x) * map_.tile_size.x,
               static_cast<float>(end.y - first.y) * map_.tile_size.y};
}

void MapReader::read_layers(const Node& parent, const Layer& group, std::size_t depth) {
  if (depth > deepest_group)
    parent.refuse("Groups are nested more than " + std::to_string(deepest_group) + " deep.");
  for (const Node& node : parent.children(nullptr, "layers")) {
    const std::string kind = node.json ? node.word("type") : node.xml.name();
    if (!node.json && (kind == "tileset" || kind == "properties" || kind == "editorsettings")) continue;
    spend(node, sizeof(Layer));
    Layer layer = looks_of(node, group);
    read_properties(node, layer.properties);
    layer.ground = std::max(group.ground, ground_of(node, layer.properties));
    if (kind == "group") {
      read_layers(node, layer, depth + 1);
      continue;
    }
    if (kind == "layer" || kind == "tilelayer") {
      read_tile_layer(node, layer);
    } else if (kind == "objectgroup") {
      read_objects(node, layer);
    } else if (kind == "imagelayer") {
      layer.image = image_of(node);
      layer.repeats_x = node.flag("repeatx", false);
      layer.repeats_y = node.flag("repeaty", false);
    } else {
      node.refuse(in_quotes(kind) + " is no kind of layer that Tiled has.");
    }
    map_.layers.push_back(std::move(layer));
  }
}

void MapReader::read_tile_layer(const Node& node, Layer& layer) {
  const Node data = node.xml.child("data").empty() ? node : node.child("data");
  const std::vector<Node> chunks = data.children("chunk", "chunks");
  for (const Node& chunk : chunks) read_chunk(data, chunk, layer);
  if (infinite_) return;

  layer.end = size_of(node);
  spend(node, count_of(layer.end) * sizeof(Gid));
  layer.cells.resize(static_cast<std::size_t>(count_of(layer.end)));
  read_cells(data, data, layer.cells);
  check_tiles(data, layer.cells);
}

void MapReader::read_chunk(const Node& format, const Node& chunk, Layer& layer) {
  if (!infinite_) chunk.refuse("This is a chunk, and the map is not infinite.");
  const Cell size = size_of(chunk);
  const Cell first{static_cast<int>(chunk.whole("x", -longest_side, longest_side)),
                   static_cast<int>(chunk.whole("y", -longest_side, longest_side))};
  const auto padded = [](int start, int side) { return ((start + side + 15) & ~15) - (start & ~15); };
  spend(chunk, count_of({padded(first.x, size.x), padded(first.y, size.y)}) * sizeof(Gid));
  std::vector<Gid> cells(static_cast<std::size_t>(count_of(size)));
  read_cells(format, chunk, cells);
  check_tiles(chunk, cells);
  if (cells.empty()) return;
  widen(layer.first, layer.end, first, {first.x + size.x, first.y + size.y});
  auto next = cells.begin();
  for (int y = first.y; y < first.y + size.y; ++y) {
    for (int x = first.x; x < first.x + size.x;) {
      const InChunk place{{x, y}};
      const int count = std::min(Layer::chunk_side - (x & (Layer::chunk_side - 1)), first.x + size.x - x);
      std::copy_n(next, count, &layer.chunks[place.chunk][place.index]);
      next += count;
      x += count;
    }
  }
}

void MapReader::check_tiles(const Node& place, std::span<const Gid> cells) const {
  std::uint32_t highest = 0;
  for (const Gid gid : cells) highest = std::max(highest, number_of(gid));
  if (highest >= map_.tiles.size())
    place.refuse("The tile " + std::to_string(highest) + " is in none of the map's tilesets.");
}

void MapReader::read_properties(const Node& owner, Properties& properties, const std::string& prefix,
                                std::size_t depth) {
  if (depth > deepest_group)
    owner.refuse("Properties are nested more than " + std::to_string(deepest_group) + " deep.");
  for (const Node& node :
       (owner.json ? owner : owner.child("properties")).children("property", "properties")) {
    const std::string name = prefix + node.text("name");
    const std::string type = node.word("type", "string");
    spend(node, name.size() + sizeof(Properties::Value));
    if (type == "class") {
      node.json ? read_members(node.child("value"), properties, name + '.')
                : read_properties(node, properties, name + '.', depth + 1);
    } else if (type == "bool") {
      properties.values[name] = node.flag("value", false);
    } else if (type == "int" || type == "float" || type == "object") {
      properties.values[name] = node.number("value", 0);
    } else if (type == "color") {
      if (const std::optional<Color> color = node.color("value")) properties.values[name] = *color;
    } else {
      properties.values[name] =
          node.text("value", node.xml.text().get());  // one of several lines is no attribute
    }
  }
}

// JSON does not give the types of a class's members, so a colour among them is a text.
void MapReader::read_members(const Node& object, Properties& properties, const std::string& prefix) {
  if (!object) return;
  for (const auto& member : object.json->items()) {
    const std::string name = prefix + member.key();
    const char* key = member.key().c_str();
    spend(object, name.size() + sizeof(Properties::Value));
    if (member.value().is_object()) {
      read_members(object.child(key), properties, name + '.');
    } else if (member.value().is_boolean()) {
      properties.values[name] = object.flag(key, false);
    } else {
      properties.values[name] =
          member.value().is_number() ? Properties::Value{object.number(key, 0)} : object.text(key);
    }
  }
}

std::optional<ImageId> MapReader::image_of(const Node& owner) {
  const Node node = owner.json ? owner : owner.child("image");
  const char* field = owner.json ? "image" : "source";
  if (!node.xml.child("data").empty())
    node.refuse("This image is embedded in the file. Keep it in a file of its own.");
  if (node.text(field).empty()) return std::nullopt;
  const std::filesystem::path file = node.file(field);
  const std::optional<Color> key = node.color(owner.json ? "transparentcolor" : "trans");
  try {
    return files_.image(file, key);
  } catch (const Error& error) {
    node.refuse(error.what());
  }
}

// Tiled 1.9 alone calls it "class".
std::string MapReader::class_of(const Node& node, const std::string& usual) {
  const std::string name = node.text("type", node.text("class"));
  return name.empty() ? usual : name;
}

Ground MapReader::ground_of(const Node& place, const Properties& properties) {
  Ground ground = Ground::open;
  for (const auto& [name, value] : properties.values) {
    const std::string word = small_word(name);
    if (word != "solid" && word != "platform") continue;
    if (!std::holds_alternative<bool>(value))
      place.refuse("The property " + in_quotes(name) + " should have the type bool.");
    if (std::get<bool>(value)) ground = std::max(ground, word == "solid" ? Ground::solid : Ground::platform);
  }
  return ground;
}

void MapReader::spend(const Node& place, std::uint64_t bytes) {
  spent_ += bytes;
  if (spent_ > memory_limit)
    place.refuse("The map would take more than " + std::to_string(memory_limit >> 20U) +
                 " MiB. Split it into several.");
}

}  // namespace takt::kit
