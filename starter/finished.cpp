// What main.cpp becomes by the end of the tutorial: the game is saved, the explorer can test it, and friends
// can join.
#include <cmath>
#include <takt/host/tools.hpp>
#include <takt/json.hpp>

#include "sky.hpp"

struct Progress {
  int caught = 0;
  int missed = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Progress, caught, missed)

inline constexpr takt::Best high_score{"high_score"};

struct Friend : takt::Scene<Sky> {
  bool is_menu() const override { return true; }

  takt::Task<> run() override {
    const takt::NetCode end = co_await together().invite({.seats = 4, .slot = takt::SaveSlot::autosave});
    if (end == takt::NetCode::left)
      co_await saves().load(takt::SaveSlot::autosave);  // with what you caught together
  }
};

struct Round : takt::Scene<Sky> {
  void enter() override {
    const Sky& sky = shared();
    takt::watch("basket.x", sky.basket.x);
    takt::watch("caught", sky.caught);
    takt::watch("caught_three", [&] { return sky.caught >= 3; }, takt::Watched::by_tools);
    takt::always("the basket is on the screen", [&] { return sky.basket.x >= 0 && sky.basket.x <= 960; });
  }

  void handle_input() override {
    if (!input()[takt::Action::pause].pressed()) return;
    if (together().is_shared()) input().last_used().leave();
    if (together().available()) scenes().push<Friend>();
  }

  takt::Task<> run() override {
    Sky& sky = shared();
    co_await takt::any(steer(sky, input()), shower(sky, audio()),
                       takt::until([&] { return sky.missed >= 3; }));
    saves().offer(high_score, sky.caught);
    co_await scenes().ask<GameOver>();
    saves().checkpoint(takt::to_checkpoint(Progress{}));
  }

  void draw(takt::Canvas& canvas) const override {
    draw_sky(shared(), canvas);
    if (together().available()) canvas.text("Esc invites a friend", {20, 50});
    if (const takt::Score* best = saves().best(high_score))
      canvas.text("Best " + std::to_string(std::lround(best->number)), {940, 20},
                  {.align = takt::Align::right});
  }
};

struct Opening : takt::Scene<Sky> {
  bool is_menu() const override { return true; }

  takt::Task<> run() override {
    if (saves().slot(takt::SaveSlot::autosave)) co_await saves().load(takt::SaveSlot::autosave);
    scenes().replace<Round>();  // there is no save, or the player has been told why it does not load
  }
};

int main(int argc, char** argv) {
  takt::Game game{.name = "stars", .version = 1};
  game.scenes.add<Opening>("opening");
  game.progress = [](const takt::Simulation& simulation) {
    const Sky& sky = simulation.shared<Sky>();
    return takt::to_checkpoint(Progress{sky.caught, sky.missed});
  };
  game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    const auto progress = takt::from_checkpoint<Progress>(checkpoint);
    simulation.shared<Sky>().caught = progress.caught;
    simulation.shared<Sky>().missed = progress.missed;
    simulation.scenes<Sky>().push<Round>();
  };
  return takt::host::run(game, argc, argv, takt::host::with_tools());
}
