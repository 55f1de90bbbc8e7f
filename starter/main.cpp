// Catch the falling stars. Three misses end the game.
#include <takt/host/tools.hpp>

#include "sky.hpp"

struct Night : takt::Scene<> {
  takt::Task<> run() override {
    takt::watch("basket.x", sky.basket.x);
    takt::watch("caught", sky.caught);
    for (;;) {
      co_await takt::any(steer(sky, input()), shower(sky, audio()),
                         takt::until([&] { return sky.missed >= 3; }));
      co_await scenes().ask<GameOver>();
      sky.caught = sky.missed = 0;
    }
  }

  void draw(takt::Canvas& canvas) const override { draw_sky(sky, canvas); }

  Sky sky;
};

int main(int argc, char** argv) {
  takt::Game game{.name = "stars"};
  game.scenes.add<Night>("night");
  return takt::host::run(game, argc, argv, takt::host::with_tools());
}
