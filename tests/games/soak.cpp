// soak MINUTES plays each game on random input, and fails on a fault or if its arena keeps growing.
#include <algorithm>
#include <iostream>
#include <optional>
#include <random>
#include <string>

#include "cartridge/game.hpp"
#include "grove/game.hpp"
#include "pong/game.hpp"
#include "swarm/game.hpp"
#include "takt/inspect.hpp"
#include "takt/simulation.hpp"
#include "tower/game.hpp"
#include "vault/game.hpp"

namespace {

bool soak(const takt::Game& game, std::int64_t frames) {
  takt::Simulation simulation{game};
  const takt::WorldView view{simulation.world()};
  takt::Snapshot running;
  std::mt19937 random{2};
  takt::Input input;
  std::size_t at_half_time = 0;
  for (std::int64_t frame = 0; frame < frames; ++frame) {
    if (frame % 60 == 0) simulation.world().snapshot(running);
    if (random() % 8 == 0)
      input.seats[random() % 2].held = static_cast<std::uint32_t>(random()) & ~takt::Action::pause.bit();
    input.seats[2].hold(takt::Action::pause, random() % 600 == 0);
    simulation.step(input);
    if (simulation.finished()) simulation.world().restore(running);  // the player chose to quit
    if (frame == frames / 2) at_half_time = view.memory().used;
  }
  std::cout << game.name << ": " << at_half_time << " bytes at half time, " << view.memory().used << " after "
            << frames << " frames\n";
  return view.memory().used <= at_half_time + (at_half_time / 10) + 500'000;
}

}  // namespace

int main(int argc, char** argv) {
  const auto frames = static_cast<std::int64_t>(3600 * (argc > 1 ? std::stod(argv[1]) : 60));
  bool flat = true;
  for (const auto game : {vault::game, pong::game, cartridge::game, swarm::game})
    flat &= soak(game(), frames);
  flat &= soak(tower::game(GAMES_FOLDER "/tower"), frames);
  flat &= soak(grove::game(GAMES_FOLDER "/grove/content"), frames);
  return flat ? 0 : 1;
}
