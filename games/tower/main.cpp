#include "takt/host/files.hpp"
#include "takt/host/tools.hpp"
#include "tower/game.hpp"
#include "tower/hints.hpp"

int main(int argc, char** argv) {
  const takt::Game game = tower::game(takt::host::program_folder() / "assets/tower");
  takt::host::Options options{.keep_settings = true};
  options.explore_hints = tower::hints();
#ifdef __EMSCRIPTEN__
  options.keep_rewind = true;  // the page is where people first try Takt
#endif
  return takt::host::run(game, argc, argv, takt::host::with_tools(options));
}
