#include "../browser.hpp"
#include "network_play.hpp"

namespace takt::host {

std::unique_ptr<Play> play_over_network(const Game& /*game*/, const Flags& /*flags*/,
                                        const Options& /*options*/) {
  throw Error{
      browser::present
          ? "A browser cannot send UDP, so --listen and --join do not work here. Play the game's version "
            "for Linux or Windows."
          : "Network play is left out of this build, so --listen and --join do not work. Build Takt with "
            "-DTAKT_BUILD_ENET=ON."};
}

}  // namespace takt::host
