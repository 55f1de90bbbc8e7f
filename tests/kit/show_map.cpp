// Draws the map that the variable MAP names as tmxrasterizer does: whole, at its own size, and with no
// parallax.

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "takt/host.hpp"
#include "takt/kit.hpp"

namespace show_map {

struct Atlas {
  takt::Constant<takt::kit::TileMap> map;
};

// With room for the layers' offsets.
takt::Rect picture_of(const takt::kit::TileMap& map) {
  takt::Vec2 low;
  takt::Vec2 high;
  for (const takt::kit::Layer& layer : map.layers) {
    low = {std::min(low.x, std::floor(layer.offset.x)), std::min(low.y, std::floor(layer.offset.y))};
    high = {std::max(high.x, std::ceil(layer.offset.x)), std::max(high.y, std::ceil(layer.offset.y))};
  }
  return {map.area.x + low.x, map.area.y + low.y, map.area.width + high.x - low.x,
          map.area.height + high.y - low.y};
}

struct Viewing : takt::Scene<Atlas> {
  void enter() override {
    std::printf("showing %s\n", shared().map->properties.text("title").c_str());
    std::fflush(stdout);
  }

  void draw(takt::Canvas& canvas) const override {
    const takt::Rect all = picture_of(*shared().map);
    canvas.fill(takt::rgb(0x808080));
    const auto moved = canvas.transform({{-all.x, -all.y}});
    shared().map->draw(canvas, all);
  }
};

}  // namespace show_map

int main(int argc, char** argv) {
  using namespace show_map;
  takt::Game game{.name = "map"};
  game.scenes.add<Viewing>("viewing");
  takt::kit::add_content(game, ".", &Atlas::map, [&game](takt::kit::Files& files) {
    const char* name = std::getenv("MAP");
    takt::kit::TileMap map = files.map(name ? name : "map.tmx");
    game.size = {picture_of(map).width, picture_of(map).height};
    map.parallax_origin = picture_of(map).center();
    map.background.reset();
    return map;
  });
  return takt::host::run(game, argc, argv);
}
