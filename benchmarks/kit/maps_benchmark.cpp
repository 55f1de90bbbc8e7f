// Loading and drawing a large map, for the table of docs/performance.md.

#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <random>
#include <takt/kit.hpp>

extern "C" {
#include <b64/cdecode.h>
#include <b64/cencode.h>
}

namespace maps_benchmark {
namespace {

using Gids = std::vector<std::uint32_t>;
const std::filesystem::path folder =
    std::filesystem::temp_directory_path() / ("takt-maps-" + std::to_string(std::random_device{}()));

double best_milliseconds(const std::function<void()>& work) {
  double best = 1e9;
  for (int round = 0; round < 15; ++round) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min(
        best, std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count());
  }
  return best;
}

// Runs of 64 kinds of tile.
Gids cells_of(std::size_t side) {
  std::mt19937 random{1};
  Gids cells(side * side, 1);
  for (std::size_t index = 1; index < cells.size(); ++index)
    cells[index] = random() % 4 == 0 ? 1 + static_cast<std::uint32_t>(random() % 64) : cells[index - 1];
  return cells;
}

std::string as_list(const Gids& cells) {
  std::string text;
  for (const std::uint32_t cell : cells) text.append(text.empty() ? "" : ",").append(std::to_string(cell));
  return text;
}

std::string as_zlib(const Gids& cells) {
  std::string packed(compressBound(4 * cells.size()), '\0');
  uLongf size = packed.size();
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(cells.data()),
           4 * cells.size());
  std::string text(2 * size, '\0');
  base64_encodestate state;
  base64_init_encodestate(&state);
  const int most = base64_encode_block(packed.data(), static_cast<int>(size), text.data(), &state);
  return text.substr(0, static_cast<std::size_t>(most) +
                            static_cast<std::size_t>(base64_encode_blockend(text.data() + most, &state)));
}

void write_tmx(const char* name, std::size_t side, const char* format, const std::string& data) {
  std::ofstream{folder / name} << "<map orientation='orthogonal' width='1' height='1' tilewidth='16' "
                                  "tileheight='16'><tileset firstgid='1' "
                                  "tilewidth='16' tileheight='16'><image source='a.png' width='128' "
                                  "height='128'/></tileset><layer width='"
                               << side << "' height='" << side << "'><data " << format << '>' << data
                               << "</data></layer></map>";
}

takt::kit::TileMap load(const char* name) {
  takt::Game game;
  return takt::kit::Files{game, folder}.map(name);
}

// These three only get the numbers out of a file.
void parse_xml(const char* name, const std::function<void(std::string_view, Gids&)>& decode) {
  pugi::xml_document document;
  document.load_file((folder / name).c_str());
  Gids cells(1'000'000);
  decode(document.first_child().child("layer").child("data").text().get(), cells);
}

void decode_csv(std::string_view text, Gids& cells) {
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); std::uint32_t& cell : cells)
    at = std::min(std::from_chars(at, end, cell).ptr + 1, end);
}

void decode_zlib(std::string_view text, Gids& cells) {
  std::string packed(text.size(), '\0');
  base64_decodestate state;
  base64_init_decodestate(&state);
  const int size = base64_decode_block(text.data(), static_cast<int>(text.size()), packed.data(), &state);
  uLongf room = 4 * cells.size();
  uncompress(reinterpret_cast<Bytef*>(cells.data()), &room, reinterpret_cast<const Bytef*>(packed.data()),
             static_cast<uLong>(size));
}

struct Counting final : takt::Canvas {
  float text_width(std::string_view /*line*/, float /*size*/) override { return 0; }
  takt::Vec2 image_size(takt::ImageId /*image*/) override { return {128, 128}; }
  void draw_triangles(std::span<const takt::Vertex> vertices, std::span<const int> /*indices*/,
                      std::optional<takt::ImageId> /*image*/) override {
    corners += vertices.size();
  }
  void draw_text(std::string_view /*line*/, takt::Vec2 /*top_left*/, float /*size*/,
                 takt::Color /*color*/) override {}

  std::size_t corners = 0;
};

double drawing(const char* name) {
  const takt::kit::TileMap map = load(name);
  Counting canvas;
  return best_milliseconds([&] {
           for (int picture = 0; picture < 100; ++picture)
             map.draw(canvas, {static_cast<float>(picture), 100, 640, 360});
         }) /
         100;
}

void print(const char* what, double ours, double other) {
  std::cout << "| " << what << " | " << ours << " ms | " << other << " ms | " << ours / other << " |\n";
}

}  // namespace
}  // namespace maps_benchmark

int main() {
  using namespace maps_benchmark;
  create_directory(folder);
  std::ofstream{folder / "a.png"} << '\n';
  const Gids cells = cells_of(1000);
  write_tmx("csv", 1000, "encoding='csv'", as_list(cells));
  write_tmx("zlib", 1000, "encoding='base64' compression='zlib'", as_zlib(cells));
  write_tmx("small", 50, "encoding='csv'", as_list(cells_of(50)));
  std::ofstream{folder / "json"}
      << R"({"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [
    {"firstgid": 1, "image": "a.png", "imagewidth": 128, "imageheight": 128, "tilewidth": 16, "tileheight": 16}],
    "layers": [{"type": "tilelayer", "width": 1000, "height": 1000, "data": [)"
      << as_list(cells) << "]}]}";

  const auto loading = [](const char* name) { return best_milliseconds([&] { load(name); }); };
  std::cout.precision(3);
  std::cout << "| 1,000 by 1,000 tiles | The kit | Against | Ratio |\n|---|--:|--:|--:|\n";
  print("load TMX with CSV", loading("csv"), best_milliseconds([] { parse_xml("csv", decode_csv); }));
  print("load TMX with zlib", loading("zlib"), best_milliseconds([] { parse_xml("zlib", decode_zlib); }));
  print("load JSON", loading("json"), best_milliseconds([] {
          const nlohmann::json parsed = nlohmann::json::parse(std::ifstream{folder / "json"});
        }));
  print("draw 640 by 360 pixels, against a map of 50 by 50", drawing("csv"), drawing("small"));
  remove_all(folder);
}
