// takt::host_tools as ./package builds it, so that one main() serves both the developer and the player.
#include <iostream>

#include "takt/host/tools.hpp"

namespace takt::host {

Options with_tools(Options options) {
  if (options.keep_overlay && !options.make_overlay)
    std::cerr << "keep_overlay is set, but a packaged game contains no inspector.\n";
  return options;
}

}  // namespace takt::host
