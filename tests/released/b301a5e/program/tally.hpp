#pragma once

#include <takt/game.hpp>
#include <takt/scene.hpp>
#include <takt/takt.hpp>

namespace released {

inline constexpr takt::Action fire{0, "fire"};

struct Tally {
  int shots = 0;
};

/// Adds `Step` for each press of `fire`.
template <int Step>
struct Range final : takt::Scene<Tally> {
  void enter() override { takt::watch("shots", shared().shots); }
  void update() override {
    if (input()[fire].pressed()) shared().shots += Step;
  }
};

inline takt::Game tally_game() {
  takt::Game game{.name = "tally", .size{96, 54}};
  game.scenes.add<Range<1>>("range");
  game.bindings.bind(fire, takt::Key::f);
  return game;
}

inline takt::Input firing(bool down = true) {
  takt::Input input;
  input.seats[0].hold(fire, down);
  return input;
}

}  // namespace released
