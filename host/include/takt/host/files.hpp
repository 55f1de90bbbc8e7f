#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "takt/bindings.hpp"
#include "takt/game.hpp"
#include "takt/scene_list.hpp"

// The host's folders and TOML files. None of this needs a window, so your own loop can use it too.
// docs/host.md gives the formats. A mistake in a file is an `Error` that names the file, the line and the
// cause.

namespace takt::host {

/// The folder that holds the running program, whatever the working folder is.
[[nodiscard]] std::filesystem::path program_folder();

/// The folder for this player's settings and saves, named after `Game::name`: on Linux, ~/.local/share/NAME.
/// The call creates the folder, and it is an `Error` if it cannot.
[[nodiscard]] std::filesystem::path player_folder(const Game& game);

/// `defaults`, with new controls for the actions that the file names.
[[nodiscard]] Bindings load_bindings(const std::filesystem::path& file, Bindings defaults);

/// The contents of a settings file.
struct StoredSettings {
  Settings settings{};
  Bindings bindings{};
  std::vector<std::string> problems{};  ///< for the user to see. Each gives file, line and cause
};

/// The game's settings and bindings, overridden by those in the file. It never fails: an entry that is
/// missing or damaged keeps its default.
[[nodiscard]] StoredSettings load_settings(const std::filesystem::path& file, const Game& game);

/// Rewrites only the lines whose values this program has changed since it loaded or saved the file. It keeps
/// all others, even damaged ones and another copy's changes. A file that is no text is set aside first. The
/// file is replaced atomically. If it cannot be read or written, that is an `Error`, and it stays as it was.
void save_settings(const std::filesystem::path& file, const Game& game, const Settings& settings,
                   const Bindings& bindings);

/// The scenes that the file lists, in its order, and then the rest of `built_in`.
/// A library stays loaded for as long as the list, or a `Simulation` made from it, lives.
[[nodiscard]] SceneList load_scenes(const std::filesystem::path& file, const SceneList& built_in);

}  // namespace takt::host
