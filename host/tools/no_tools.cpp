// takt::host_tools as ./package builds it, so that one main() serves both the developer and the player.
#include "takt/host/tools.hpp"

namespace takt::host {

Options with_tools(Options options) {
  if (options.keep_overlay && !options.make_overlay)
    detail::log_warning("keep_overlay is set, but a packaged game contains no inspector.");
  return options;
}

}  // namespace takt::host
