#pragma once

#include <cstdint>
#include <stdexcept>

#include "takt/stepper.hpp"
#include "takt/takt.hpp"

/// A bare world with its own step function. Its position depends on every input so far, and on chance.
struct Walker {
  /// On this input a task fails. On the next the step function throws, with its work half done.
  static constexpr int faulty = -1;
  static constexpr int refused = -2;

  struct State {
    int input = 0;
    std::uint64_t position = 0;
  };

  static takt::Task<> walk(State& state) {
    for (;;) {
      state.position = (state.position * 31) + static_cast<std::uint64_t>(state.input + takt::random(2, 9));
      co_await takt::next_frame();
    }
  }

  static takt::Task<> stumble() {
    co_await takt::wait_frames(0);
    throw std::runtime_error{"stumbled"};
  }

  Walker() {
    world.watch("position", state.position);
    world.spawn(walk, state);
  }

  void step(int input) {
    ++steps;
    state.input = input;
    if (input == faulty) world.spawn(stumble);
    if (input == refused) {
      ++state.position;
      throw takt::Error{"refused"};
    }
    world.step();
    ++state.position;  // a fault must not skip this in one run and not in another
  }

  takt::World world;
  State& state = world.make<State>();
  std::int64_t steps = 0;
  takt::Stepper<int> stepper{world, [this](int input) { step(input); }};
};
