#pragma once

#include <memory>

#include "../play.hpp"

namespace takt::host {

/// The run that `--listen` or `--join` asks for. An `Error` if the address cannot be used, or if this build
/// has no network.
[[nodiscard]] std::unique_ptr<Play> play_over_network(const Game& game, const Flags& flags,
                                                      const Options& options);

}  // namespace takt::host
