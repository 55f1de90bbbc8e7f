// Asks a world why a task does not go on.
#include <iostream>
#include <optional>
#include <takt/inspect.hpp>
#include <takt/takt.hpp>

takt::Task<> courier(const takt::Pulse& bell) { co_await takt::any(bell, takt::wait_frames(600)); }

int main() {
  takt::World world;
  auto& bell = world.make<std::optional<takt::Pulse>>(std::in_place);
  world.spawn(courier, *bell);
  world.step();
  bell.reset();
  world.step();

  const takt::WorldView view{world};
  std::cout << view;
  return view.tasks().at(0).line().branches().at(0).waiting_for() == "a signal that no longer exists" ? 0 : 1;
}
