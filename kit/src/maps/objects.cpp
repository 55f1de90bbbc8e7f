#include <algorithm>
#include <sstream>

#include "files/lookup.hpp"
#include "maps/gid.hpp"
#include "maps/map_reader.hpp"

namespace takt::kit {
namespace {

std::vector<Vec2> points_of(const Node& object, const char* shape) {
  std::vector<Vec2> points;
  if (object.json) {
    for (const Node& point : object.children(nullptr, shape))
      points.push_back({point.real("x", 0), point.real("y", 0)});
    return points;
  }
  const Node list = object.child(shape);
  std::istringstream words{list.text("points")};
  for (std::string pair; words >> pair;) {
    const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
    const std::optional<double> x = number_in(pair.substr(0, comma));
    const std::optional<double> y = number_in(pair.substr(comma + 1));
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > 1e9)
      list.refuse(in_quotes(pair) + " is no point, like 16,-8.");
    points.push_back({static_cast<float>(*x), static_cast<float>(*y)});
  }
  return points;
}

void read_shape(const Node& node, MapObject& object) {
  using Shape = MapObject::Shape;
  const auto is = [&](const char* shape) {
    return node.json ? node.flag(shape, false) : bool{node.child(shape)};
  };
  if (is("ellipse")) object.shape = Shape::ellipse;
  if (is("point")) object.shape = Shape::point;
  for (const auto& [name, shape] :
       {std::pair{"polygon", Shape::polygon}, std::pair{"polyline", Shape::polyline}}) {
    if (!node.child(name)) continue;
    object.shape = shape;
    object.points = points_of(node, name);
  }
  if (const Node text = node.child("text")) {
    object.shape = Shape::text;
    object.text = node.json ? text.text("text") : text.xml.text().get();
  }
  if (object.gid != Gid::none) object.shape = Shape::tile;
}

std::uint64_t memory_of(const Properties& properties) {
  std::uint64_t bytes = 0;
  for (const auto& [name, value] : properties.values) {
    const auto* text = std::get_if<std::string>(&value);
    bytes += (2 * sizeof value) + name.size() + (text ? text->size() : 0);
  }
  return bytes;
}

std::uint64_t memory_of(const MapObject& object) {
  return sizeof object + object.name.size() + object.type.size() + object.text.size() +
         (object.points.size() * sizeof(Vec2)) + memory_of(object.properties);
}

void set_area(MapObject& object, Vec2 size, Vec2 anchor) {
  object.area = {object.place.x - (anchor.x * size.x), object.place.y - (anchor.y * size.y), size.x, size.y};
  if (object.points.empty()) return;
  for (Vec2& point : object.points) point += object.place;
  const auto [left, right] = std::ranges::minmax(object.points, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(object.points, {}, &Vec2::y);
  object.area = {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

}  // namespace

void MapReader::read_objects(const Node& node, Layer& layer) {
  for (const Node& each : node.children("object", "objects")) {
    auto [object, size] = read_object(each, each.has("template") ? template_of(each) : Template{});
    check_tiles(each, {&object.gid, 1});
    const Tile& tile = map_.tile(object.gid);
    object.id = static_cast<int>(each.whole("id", 0, INT32_MAX, 0));
    object.place = layer.offset + Vec2{each.real("x", 0), each.real("y", 0)};
    if (object.type.empty()) object.type = tile.type;
    object.properties.values.insert(tile.properties.values.begin(), tile.properties.values.end());
    if (object.gid != Gid::none && size == Vec2{}) size = tile.size;
    set_area(object, size, object.gid == Gid::none ? Vec2{} : tile.anchor);
    spend(each, memory_of(object));
    if (object.visible && object.gid != Gid::none) layer.drawn_objects.push_back(layer.objects.size());
    layer.objects.push_back(std::move(object));
  }
  if (node.word("draworder") != "index")
    std::ranges::sort(layer.drawn_objects, {},
                      [&](std::size_t index) { return std::pair{layer.objects[index].place.y, index}; });
}

// What the node does not name stays as the template has it.
MapReader::Template MapReader::read_object(const Node& node, Template base) {
  MapObject& object = base.object;
  object.name = node.text("name", object.name);
  object.type = class_of(node, object.type);
  if (node.has("rotation")) object.turns = node.real("rotation", 0) / 360;
  object.visible = node.flag("visible", object.visible);
  object.gid = static_cast<Gid>(node.whole("gid", 0, UINT32_MAX, bits_of(object.gid)));
  base.size = {node.real("width", base.size.x), node.real("height", base.size.y)};
  read_shape(node, object);
  read_properties(node, object.properties);
  return base;
}

const MapReader::Template& MapReader::template_of(const Node& node) {
  const std::filesystem::path file = node.file("template");
  if (const auto known = templates_.find(file); known != templates_.end()) return known->second;
  const Document document{files_, file, &node};
  const Node root = document.root();
  if (!root.child("object")) root.refuse("This is no template from Tiled: it has no object.");
  Template read = read_object(root.child("object"), {});

  // Its tile is numbered by its own list of tilesets.
  if (const Node tileset = root.child("tileset"); read.object.gid != Gid::none) {
    if (!tileset) root.refuse("Its object is a tile, and it names no tileset.");
    const auto own_first =
        static_cast<std::uint32_t>(tileset.whole("firstgid", 1, number_of(read.object.gid)));
    read.object.gid = Gid{bits_of(read.object.gid) - own_first + read_tileset(tileset, std::nullopt)};
  }
  return templates_[file] = std::move(read);
}

}  // namespace takt::kit
