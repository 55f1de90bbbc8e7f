#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "takt/host.hpp"

namespace takt::host {

/// Each file that the game and its options name for reading. Some may be empty.
std::vector<std::filesystem::path*> named_files(Game& game, Options& options);

/// Makes those paths lead to the files, and chooses the font if the game has not.
void locate_files(Game& game, Options& options);

}  // namespace takt::host
