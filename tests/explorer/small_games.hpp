#pragma once

#include <takt/gameplay.hpp>
#include <vector>

namespace explorer_test {

using Logic = takt::Task<> (*)(takt::Controls&);

template <Logic logic>
struct Playing final : takt::Scene<> {
  takt::Task<> run() override { return logic(input()); }
};

/// A game of one scene, which ends with `logic`.
template <Logic logic>
takt::Game game_of(const char* name = "small") {
  takt::Game game{.name = name};
  game.scenes.add<Playing<logic>>("play");
  return game;
}

/// Games of other kinds than those in games/. Each is won once its watch "won" is true.
std::vector<takt::Game> small_games();

}  // namespace explorer_test
