#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "takt/bindings.hpp"
#include "takt/game.hpp"
#include "takt/scene_list.hpp"

// The host's folders and TOML files, for use in your own loop too. None needs a window. docs/host.md gives
// the formats. A fault in a file is an `Error` with file, line and cause.

namespace takt::host {

/// The folder that holds the running program, whatever the working folder is.
[[nodiscard]] std::filesystem::path program_folder();

/// Where this game may write for this player, by `Game::name`: on Linux, ~/.local/share/NAME. The call makes
/// the folder. If it cannot, that is an `Error`.
[[nodiscard]] std::filesystem::path player_folder(const Game& game);

/// `defaults`, with new controls for the actions that the file names.
[[nodiscard]] Bindings load_bindings(const std::filesystem::path& file, Bindings defaults);

/// A player's choices, as a settings file has them.
struct StoredSettings {
  Settings settings{};
  Bindings bindings{};
  std::vector<std::string> problems{};  ///< tell the user: each has file, line and cause
};

/// The game's settings and bindings, with the file's changes. It never fails: what is missing or damaged has
/// its default.
[[nodiscard]] StoredSettings load_settings(const std::filesystem::path& file, const Game& game);

/// Changes those lines that give other values, and keeps all others, even damaged ones. The file is replaced
/// whole or not at all. One that cannot be read or written is an `Error`, and stays as it is.
void save_settings(const std::filesystem::path& file, const Game& game, const Settings& settings,
                   const Bindings& bindings);

/// The scenes that the file lists, in its order, and then the rest of `built_in`.
/// A library stays loaded for as long as the list, or a `Simulation` made from it, lives.
[[nodiscard]] SceneList load_scenes(const std::filesystem::path& file, const SceneList& built_in);

}  // namespace takt::host
