// A mistake in `main`, where nothing catches an `Error`.
#include <takt/host.hpp>

int main(int argc, char** argv) {
  takt::Game game;
  game.bindings.bind({0, "jump"}, takt::Key::z).bind({0, "fire"}, takt::Key::x);
  return takt::host::run(game, argc, argv);
}
