// The player's version: no rewind key and no inspector.
#include "takt/host.hpp"
#include "takt/host/files.hpp"
#include "tower/game.hpp"

int main(int argc, char** argv) {
  const takt::Game game = tower::game(takt::host::program_folder() / "assets/tower");
  return takt::host::run(game, argc, argv, {.shipping = true});
}
