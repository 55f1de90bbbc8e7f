// What main.cpp becomes by the end of the tutorial: the game is saved, and the explorer can test it.
#include <takt/host/tools.hpp>
#include <takt/json.hpp>

#include "sky.hpp"

struct HighScore {
  int best = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HighScore, best)

struct Round : takt::Scene<HighScore> {
  void enter() override {
    takt::watch("basket.x", sky.basket.x);
    takt::watch("caught", sky.caught);
    takt::watch("best", shared().best);
    takt::watch("caught_three", [&] { return sky.caught >= 3; }, takt::Watched::by_tools);
    takt::always("the basket is on the screen", [&] { return sky.basket.x >= 0 && sky.basket.x <= 960; });
  }

  takt::Task<> run() override {
    co_await takt::any(steer(sky, input()), shower(sky, audio()),
                       takt::until([&] { return sky.missed >= 3; }));
    shared().best = std::max(shared().best, sky.caught);
    co_await scenes().ask<GameOver>();
    saves().checkpoint(takt::to_checkpoint(shared()));
  }

  void draw(takt::Canvas& canvas) const override {
    draw_sky(sky, canvas);
    canvas.text("Best " + std::to_string(shared().best), {940, 20}, {.align = takt::Align::right});
  }

  Sky sky;
};

struct Opening : takt::Scene<HighScore> {
  bool is_menu() const override { return true; }

  takt::Task<> run() override {
    if (saves().slot(takt::SaveSlot::autosave)) {
      const takt::SaveResult result = co_await saves().load(takt::SaveSlot::autosave);
      message = result.cause + "\nSpace starts a new game";  // only a load that failed returns
      co_await input()[takt::Action::confirm].pressed();
    }
    scenes().replace<Round>();
  }

  void draw(takt::Canvas& canvas) const override { canvas.text(message, {20, 20}, {.wrap = 920}); }

  takt::string message;
};

int main(int argc, char** argv) {
  takt::Game game{.name = "stars", .version = 1};
  game.scenes.add<Opening>("opening");
  game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    simulation.shared<HighScore>() = takt::from_checkpoint<HighScore>(checkpoint);
    simulation.scenes<HighScore>().push<Round>();
  };
  return takt::host::run(game, argc, argv, takt::host::with_tools());
}
