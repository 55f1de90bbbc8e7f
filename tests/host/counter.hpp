#pragma once

#include <numeric>
#include <takt/scene.hpp>
#include <takt/takt.hpp>
#include <vector>

#ifndef STEP
#define STEP 1
#endif

#ifndef STEP_AT_RUN_TIME
#define STEP_AT_RUN_TIME STEP
#endif

/// The game and both libraries have it, so a reload must not fall back on the game's inline code.
struct Counter final : takt::Scene<> {
  takt::Task<> run() override {
    std::vector<int> steps;
    takt::watch("count", [&] { return std::accumulate(steps.begin(), steps.end(), 0); });
    for (;;) {
      co_await input()[takt::Action::confirm].pressed();
      if (STEP > 1 && input()[takt::Action::up].pressed()) throw takt::Error{"the edit has a fault"};
      steps.push_back(STEP_AT_RUN_TIME);
    }
  }
};
