#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <variant>

#include "takt/inspect.hpp"
#include "takt/script.hpp"
#include "takt/simulation.hpp"

/// A game that follows a script, and shows its watched values.
class Play {
 public:
  Play(const takt::Game& game, std::string_view script) : simulation(game), script_(script, game.bindings) {}
  /// With its walkthrough.
  explicit Play(const takt::Game& game)
      : simulation(game),
        script_(
            takt::Script::load(TAKT_SOURCE_DIR "/games/" + game.name + "/walkthrough.txt", game.bindings)) {}

  [[nodiscard]] std::int64_t frame() const { return simulation.world().frame(); }
  [[nodiscard]] bool over() const { return frame() >= script_.last_frame(); }
  void step() { simulation.step(script_.at(frame() + 1)); }

  Play& run_to(std::int64_t last) {
    while (frame() < last) step();
    return *this;
  }
  Play& run_out() { return run_to(script_.last_frame()); }

  double operator[](std::string_view name) const {
    for (const takt::WatchView watch : takt::WorldView{simulation.world()}.watches())
      if (watch.name() == name)
        return std::visit([](auto value) { return static_cast<double>(value); }, watch.value());
    ADD_FAILURE() << name << " is not watched";
    return 0;
  }

  takt::Simulation simulation;

 private:
  takt::Script script_;
};
