#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "takt/replay.hpp"

// The folder of `ExploreOptions::pool`.

namespace takt::detail::explorer {

/// The game's replays in it, by name. It makes the folder if there is none. For each file that it cannot use,
/// it adds a note.
[[nodiscard]] std::vector<Replay> read_pool(const std::filesystem::path& folder, const std::string& game,
                                            std::vector<std::string>& notes);

/// The file is named after its bytes, so that folders from many machines can be copied into one.
void add_to_pool(const std::filesystem::path& folder, const Replay& replay);

}  // namespace takt::detail::explorer
