#include "blind.hpp"

#include <random>
#include <takt/simulation.hpp>

#include "plants.hpp"

namespace explorer_benchmark {
namespace {

// Pause is pressed seldom, or the game would hardly run between its menus.
takt::Input any_input(const takt::Game& game, std::mt19937& random) {
  std::uint32_t actions = 0;
  for (const takt::Binding& binding : game.bindings.all()) actions |= binding.action.bit();
  if (random() % 256 != 0) actions &= ~takt::Action::pause.bit();
  takt::Input input;
  for (std::size_t seat = 0; seat < 2; ++seat)
    input.seats[seat].held = static_cast<std::uint32_t>(random()) & actions;
  input.seats[0].mouse.x = static_cast<std::int16_t>(random() % static_cast<unsigned>(game.size.x));
  input.seats[0].mouse.y = static_cast<std::int16_t>(random() % static_cast<unsigned>(game.size.y));
  return input;
}

}  // namespace

BlindPlay play_blindly(const takt::Game& game, double seconds, bool to_win, std::size_t wanted) {
  const Stopwatch watch;
  BlindPlay result;
  std::mt19937 random;
  takt::Simulation simulation{game};
  takt::World& world = simulation.world();
  world.on_fault([&](const takt::Fault& fault) {
    for (const takt::Failure& failure : fault.failures())
      result.found.emplace(failure.message, watch.seconds());
  });
  const takt::Snapshot start = world.snapshot();
  for (int holds = 0; result.found.size() < wanted && (holds % 16 != 0 || watch.seconds() < seconds);
       ++holds) {
    if (simulation.finished() || world.frame() > 36'000) world.restore(start);
    const takt::Input input = any_input(game, random);
    for (auto left = 1 + (random() % 30); left > 0 && !simulation.finished(); --left, ++result.frames)
      simulation.step(input);
    if (to_win && Watches{world}["won"] == 1) result.found.emplace("won", watch.seconds());
  }
  return result;
}

}  // namespace explorer_benchmark
