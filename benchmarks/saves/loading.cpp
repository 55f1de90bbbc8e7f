// How long the tower takes to load, after a short game and a long one. It prints the table of
// docs/performance.md.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <string>
#include <takt/saves.hpp>
#include <takt/script.hpp>
#include <takt/simulation.hpp>

#include "tower/game.hpp"

namespace {

constexpr std::int64_t minute = 3600;  // frames
constexpr std::int64_t in_the_boss_fight = 8000;

/// Waits at the title, plays the walkthrough up to `played`, stands still, and saves.
std::string save_after(const takt::Game& game, std::int64_t at_title, std::int64_t played,
                       std::int64_t standing) {
  const takt::Script script = takt::Script::load(TOWER_ASSETS "/walkthrough.txt", game.bindings);
  takt::Simulation simulation{game};
  takt::Session session{simulation, {.rewind = false}};
  for (std::int64_t frame = 1 - at_title; frame <= played + standing; ++frame)
    session.step(frame >= 1 && frame <= played ? script.at(frame) : takt::Input{});
  return takt::Save::of(session).encode();
}

double seconds_to_load(const takt::Game& game, const std::string& bytes) {
  const auto start = std::chrono::steady_clock::now();
  const takt::Save save = takt::Save::decode(bytes);
  takt::Simulation simulation{game};
  const takt::LoadedGame loaded = takt::SaveLoader{simulation, save}.finish();
  if (loaded.report.frames_lost != 0 || simulation.world().frame() != save.frame()) std::abort();
  return takt::Seconds{std::chrono::steady_clock::now() - start}.count();
}

}  // namespace

int main() {
  const takt::Game game = tower::game(TOWER_ASSETS);
  std::puts("| The tower, saved | Bytes | Loads in | To the first row |\n|---|---|---|---|");
  double first = 0;
  const auto row = [&](const char* name, const std::string& bytes) {
    double best = std::numeric_limits<double>::infinity();
    for (int round = 0; round < 15; ++round) best = std::min(best, seconds_to_load(game, bytes));
    if (first == 0) first = best;
    std::printf("| %s | %zu | %.1f ms | %.2f |\n", name, bytes.size(), best * 1000, best / first);
  };
  for (const auto& [name, frames] : {std::pair{"in the boss fight, after ten minutes", 10 * minute},
                                     std::pair{"the same after a hundred hours", 6000 * minute}})
    row(name, save_after(game, frames - in_the_boss_fight, in_the_boss_fight, 0));
  row("an hour after its last checkpoint", save_after(game, 0, 20, 60 * minute));
}
