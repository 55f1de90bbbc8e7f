#pragma once

#include <memory>

#include "play/machine.hpp"

namespace takt::host {

/// The play that the flags ask for. In a build without the network, one that needs it is an `Error`.
[[nodiscard]] std::unique_ptr<Play> play_for(Machine& machine);

/// Solo play, whose scenes can invite and join.
[[nodiscard]] std::unique_ptr<Play> play_with_lobbies(Machine& machine);

}  // namespace takt::host
