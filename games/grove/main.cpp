#include "grove/game.hpp"
#include "takt/host/tools.hpp"

int main(int argc, char** argv) {
  const takt::Game game = grove::game(takt::host::program_folder() / "assets/grove/content");
  return takt::host::run(game, argc, argv, takt::host::with_tools({.keep_settings = true}));
}
