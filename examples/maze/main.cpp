// Players collect the coins of a Tiled map, alone or by a link.
#include <array>
#include <takt/host/files.hpp>
#include <takt/host/tools.hpp>
#include <takt/kit.hpp>
#include <vector>

namespace kit = takt::kit;

struct Assets {
  kit::TileMap map;
};

struct Content {
  takt::Constant<Assets> assets;
};

struct Maze : takt::Scene<Content> {
  void enter() override {
    heroes.fill(map().object("start").place);
    for (const kit::MapObject* coin : map().objects_of("coin")) coins.push_back(coin->place);
    takt::watch("coins", [this] { return coins.size(); });
  }

  void update() override {
    for (std::size_t seat = 0; seat < heroes.size(); ++seat) {
      if (!plays(seat)) continue;
      takt::Vec2& hero = heroes[seat];
      const takt::Vec2 step = input().seat(seat).movement() * 4;
      hero = kit::slide(map().grid(), takt::Rect::around(hero, {24, 24}), step).center;
      std::erase_if(coins, [&](takt::Vec2 coin) { return kit::distance(coin, hero) < 20; });
    }
  }

  void draw(takt::Canvas& canvas) const override {
    map().draw(canvas, map().area);
    for (const takt::Vec2 coin : coins) canvas.circle(coin, 8, takt::rgb(0xffc94d));
    for (std::size_t seat = 0; seat < heroes.size(); ++seat)
      if (plays(seat))
        canvas.circle(heroes[seat], 12, takt::rgb(canvas.viewer().plays(seat) ? 0xffffff : 0x55aaff));
  }

  // On one machine all four seats are present.
  bool plays(std::size_t seat) const {
    return together().is_shared() ? input().seat(seat).present() : seat == 0;
  }
  const kit::TileMap& map() const { return shared().assets->map; }

  std::array<takt::Vec2, 4> heroes{};
  std::vector<takt::Vec2> coins;
};

int main(int argc, char** argv) {
  takt::Game game{.name = "maze"};
  game.scenes.add<Maze>("maze");
  kit::add_content(game, takt::host::program_folder() / "content", &Content::assets,
                   [](kit::Files& files) { return Assets{files.map("maze.tmx")}; });
  return takt::host::run(game, argc, argv, takt::host::with_tools());
}
