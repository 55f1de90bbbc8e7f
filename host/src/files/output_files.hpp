#pragma once

#include <filesystem>
#include <vector>

#include "app/command_line.hpp"
#include "takt/replay.hpp"

namespace takt::host {

/// An `Error` if a flag would write to a file that cannot be written, that another flag names, or that is
/// among the game's `own`, however the paths are spelt. It leaves every file as it was.
void check_outputs(const Flags& flags, const std::vector<std::filesystem::path>& own);

/// The replay of `--replay`. One of another game is refused from its header.
[[nodiscard]] Replay load_replay(const Game& game, const Flags& flags);

/// A name for the replay of an occasion such as "fault", which no file in the folder has.
std::filesystem::path unused_replay_file(const Game& game, const std::string& occasion,
                                         const std::filesystem::path& folder);

}  // namespace takt::host
