#pragma once

#include "app/command_line.hpp"

namespace takt::host {

/// Serves `--explore` for a game whose files are located and whose scenes are listed, and gives the exit
/// status. Bad input is an `Error`.
int explore(const Game& game, const Flags& flags, const Options& options);

}  // namespace takt::host
