#pragma once

#include <filesystem>

#include "takt/bindings.hpp"
#include "takt/scene_list.hpp"

// The host's TOML files, for use in your own loop too. Neither needs a window. docs/host.md gives the
// formats. A fault in a file is an `Error` with file, line and cause.

namespace takt::host {

/// `defaults`, with new controls for the actions that the file names.
[[nodiscard]] Bindings load_bindings(const std::filesystem::path& file, Bindings defaults);

/// The scenes that the file lists, in its order, and then the rest of `built_in`.
/// A library stays loaded for as long as the list, or a `Simulation` made from it, lives.
[[nodiscard]] SceneList load_scenes(const std::filesystem::path& file, const SceneList& built_in);

}  // namespace takt::host
