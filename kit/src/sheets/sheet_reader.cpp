#include <algorithm>
#include <array>
#include <set>

#include "files/document.hpp"
#include "files/lookup.hpp"

namespace takt::kit {
namespace {

constexpr std::int64_t most_frames = 65'535;

Vec2 point_of(const Node& node, const char* x, const char* y) { return {node.real(x, 0), node.real(y, 0)}; }

Rect rect_of(const Node& node) {
  return {node.real("x", 0), node.real("y", 0), node.real("w", 0), node.real("h", 0)};
}

Sheet::Frame frame_of(const Node& node) {
  if (!node.child("frame")) node.refuse("'frame' is missing.");
  if (node.flag("rotated", false))
    node.refuse("This frame is rotated in the sheet. Pack the sheet without rotation.");
  const Rect source = rect_of(node.child("frame"));
  const Node whole = node.child("sourceSize");
  return {source, point_of(node.child("spriteSourceSize"), "x", "y"),
          whole ? point_of(whole, "w", "h") : Vec2{source.width, source.height},
          static_cast<int>(node.whole("duration", 1, 65'535, 100))};
}

// As a hash, the frames are in the file's order, and not in that of their names.
std::vector<Sheet::Frame> frames_of(const Document& document) {
  const Node root = document.root();
  const Node list = root.child("frames");
  if (!list.json || list.json->empty())
    root.refuse("This is no sheet's data from Aseprite: it has no frames.");
  if (std::ssize(*list.json) > most_frames)
    list.refuse("A sheet may have " + std::to_string(most_frames) + " frames.");
  std::vector<Sheet::Frame> frames;
  if (list.json->is_object()) {
    std::set<std::string> seen;
    for (const std::string& name : document.keys("frames")) {
      if (!seen.insert(name).second)
        list.refuse("Two frames are named " + in_quotes(name) +
                    ". Export them as an array, or with {frame} in their names.");
      frames.push_back(frame_of(list.child(name.c_str())));
    }
  } else {
    for (const Node& node : root.children(nullptr, "frames")) frames.push_back(frame_of(node));
  }
  return frames;
}

Sheet::Tag tag_of(const Node& node, std::int64_t last_frame) {
  constexpr std::array<std::string_view, 4> directions{"forward", "reverse", "pingpong", "pingpong_reverse"};
  const std::string direction = node.word("direction", "forward");
  const auto index = std::ranges::find(directions, direction) - directions.begin();
  if (index == std::ssize(directions))
    node.refuse(in_quotes(direction) + " is no direction that Aseprite has.");
  const std::int64_t first = node.whole("from", 0, last_frame);
  return {node.text("name"), static_cast<std::size_t>(first),
          static_cast<std::size_t>(node.whole("to", first, last_frame)),
          static_cast<Sheet::Tag::Direction>(index), static_cast<int>(node.whole("repeat", 0, 65'535, 0))};
}

Sheet::Slice slice_of(const Node& node) {
  Sheet::Slice slice{node.text("name")};
  for (const Node& each : node.children(nullptr, "keys")) {
    Sheet::Slice::Key key{static_cast<std::size_t>(each.whole("frame", 0, most_frames)),
                          rect_of(each.child("bounds"))};
    if (const Node center = each.child("center")) key.center = rect_of(center);
    if (const Node pivot = each.child("pivot")) key.pivot = point_of(pivot, "x", "y");
    if (!slice.keys.empty() && key.frame <= slice.keys.back().frame)
      each.refuse("A slice's keys should be in the order of their frames.");
    slice.keys.push_back(key);
  }
  return slice;
}

}  // namespace

Sheet Files::sheet(const std::filesystem::path& name) {
  const Document document{*this, (folder_ / name).lexically_normal()};
  Sheet sheet{.file = name.generic_string(), .frames = frames_of(document)};
  const Node meta = document.root().child("meta");
  std::filesystem::path picture = meta.file("image");
  // Some versions of Aseprite write the whole path that the image had on the artist's machine.
  if (meta.text("image").starts_with('/') || meta.text("image").find(':') != std::string::npos)
    picture = document.file.parent_path() / picture.filename();
  try {
    sheet.image = image(picture);
  } catch (const Error& error) {
    meta.refuse(error.what());
  }
  for (const Node& tag : meta.children(nullptr, "frameTags"))
    sheet.tags.push_back(tag_of(tag, std::ssize(sheet.frames) - 1));
  for (const Node& slice : meta.children(nullptr, "slices")) sheet.slices.push_back(slice_of(slice));
  return sheet;
}

}  // namespace takt::kit
