#pragma once

#include <gmock/gmock.h>

#include <takt/explorer.hpp>
#include <takt/session.hpp>

#include "explorer/small_games.hpp"
#include "support/errors.hpp"

namespace explorer_test {

using takt::Action;
using takt::Controls;
using takt::Replay;
using takt::Task;
using testing::Contains;
using testing::HasSubstr;

/// Right walks, and the end is 100 frames away. Confirm throws beyond the middle, with the place in its
/// message.
inline Task<> corridor(Controls& input) {
  int x = 0;
  takt::watch("x", x);
  takt::watch("out", [&] { return x == 100; });
  for (;; co_await takt::next_frame()) {
    if (input[Action::right].held() && x < 100) ++x;
    if (input[Action::left].held() && x > 0) --x;
    if (x > 50 && input[Action::confirm].pressed()) throw takt::Error{"a trap at " + std::to_string(x)};
  }
}

/// Plays it as the host would, checksums and all. Gives the fault's report, or else the value of a boolean
/// watch.
inline std::string outcome_of(const takt::Game& game, const Replay& replay, std::string_view watch = "won") {
  takt::Simulation simulation{game, {.seed = replay.header.seed}};
  takt::Session session{simulation, {.rewind = false, .replay = replay}};
  try {
    while (session.replaying()) session.step();
  } catch (const takt::Fault& fault) {
    return simulation.world().frame() == replay.inputs.last_frame() ? fault.what() : "an early fault";
  }
  for (const takt::Reading& reading : simulation.world().readings())
    if (reading.name == watch) return std::get<bool>(reading.value) ? "true" : "false";
  return "no such watch";
}

inline Replay walk_right(const takt::Game& game, int frames, std::uint64_t seed = 0) {
  takt::Simulation simulation{game, {.seed = seed}};
  takt::Session session{simulation};
  takt::Input input;
  input.seats[0].held = Action::right.bit();
  for (int frame = 0; frame < frames; ++frame) session.step(input);
  return session.recording();
}

}  // namespace explorer_test
