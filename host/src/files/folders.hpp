#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "takt/host.hpp"

namespace takt::host {

/// All that a game reads of its own accord, and the running `program`.
std::vector<std::filesystem::path> own_files(Game game, Options options, const std::string& program);

/// Makes the paths that the game and its options name lead to the files, and chooses the font if the game has
/// not.
void locate_files(Game& game, Options& options);

}  // namespace takt::host
