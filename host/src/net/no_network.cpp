#include "net/plays.hpp"
#include "play/solo_play.hpp"

namespace takt::host {

std::unique_ptr<Play> play_for(Machine& machine) {
  if (!machine.flags.networked()) return std::make_unique<SoloPlay>(machine);
  throw Error{
      "Network play is left out of this build, so --invite, --listen and --join do not work. Build Takt with "
      "-DTAKT_BUILD_ENET=ON."};
}

}  // namespace takt::host
