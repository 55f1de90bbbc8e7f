#pragma once

#include <takt/scene.hpp>
#include <takt/takt.hpp>

#ifndef STEP
#define STEP 1
#endif

/// The game and both libraries have it, so a reload must not fall back on the game's inline code.
struct Counter final : takt::Scene<> {
  takt::Task<> run() override {
    int count = 0;
    takt::watch("count", count);
    for (;;) {
      co_await input()[takt::Action::confirm].pressed();
      count += STEP;
    }
  }
};
