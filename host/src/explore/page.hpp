#pragma once

#include <filesystem>

#include "takt/explorer/explore.hpp"
#include "takt/host.hpp"

// The folder of `--report`: index.html, and a picture and a replay for each finding and each place.

namespace takt::host {

/// Before the search. A folder that holds anything but an earlier report is an `Error`.
void prepare_page(const std::filesystem::path& folder);
void write_page(const Exploration<Replay>& found, const Game& game, const std::filesystem::path& folder,
                const Options& options);

}  // namespace takt::host
