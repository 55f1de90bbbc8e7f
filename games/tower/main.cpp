#include "takt/host/files.hpp"
#include "takt/host/tools.hpp"
#include "tower/game.hpp"

int main(int argc, char** argv) {
  const takt::Game game = tower::game(takt::host::program_folder() / "assets/tower");
  return takt::host::run(game, argc, argv, takt::host::with_tools({.keep_settings = true}));
}
