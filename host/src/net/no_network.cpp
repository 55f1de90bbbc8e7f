#include "net/network_play.hpp"
#include "platform/browser.hpp"

namespace takt::host {

std::unique_ptr<Play> play_over_network(Machine& /*machine*/) {
  throw Error{
      browser::present
          ? "A browser cannot send UDP, so --listen and --join do not work here. Play the game's version "
            "for Linux or Windows."
          : "Network play is left out of this build, so --listen and --join do not work. Build Takt with "
            "-DTAKT_BUILD_ENET=ON."};
}

}  // namespace takt::host
