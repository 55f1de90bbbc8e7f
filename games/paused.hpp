#pragma once

#include "takt/scene.hpp"

namespace games {

/// Dims the game beneath until `pause` is pressed again.
class Paused final : public takt::Scene<> {
  takt::Task<> run() override { co_await input()[takt::Action::pause].pressed(); }

  [[nodiscard]] bool transparent() const override { return true; }

  void draw(takt::Canvas& canvas) const override {
    canvas.fill(takt::rgb(0x0b0d16).faded(0.75F));
    canvas.text("Paused", {480, 210}, {.size = 44, .align = takt::Align::center});
    canvas.text("Esc to go on", {480, 275}, {.color = takt::rgb(0xaab2d0), .align = takt::Align::center});
  }
};

}  // namespace games
