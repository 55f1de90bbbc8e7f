#pragma once

#include <memory>

#include "play/machine.hpp"

namespace takt::host {

/// For `--listen` and `--join`. In a build without the network it is an `Error`.
[[nodiscard]] std::unique_ptr<Play> play_over_network(Machine& machine);

}  // namespace takt::host
