#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "takt/host/files.hpp"

namespace takt::host {

/// One line of a settings file, in TOML's spelling.
struct SettingChange {
  std::string_view table;
  std::string key;
  std::string value;
};

/// The lines in which `settings` and `bindings` differ from `before`.
[[nodiscard]] std::vector<SettingChange> changes_since(const StoredSettings& before, const Game& game,
                                                       const Settings& settings, const Bindings& bindings);

/// As `load_settings`. The file is `damaged` if it is no text, or has a line that no version of the game
/// wrote.
[[nodiscard]] StoredSettings read_settings(const std::filesystem::path& file, const Game& game,
                                           bool& damaged);

enum class DamagedLines : std::uint8_t { stay, become_comments };

/// Reads the file again under its folder's lock, and changes these lines. Before anything damaged is taken
/// out of it, it is copied to `FILE.damaged-N`. A failure is an `Error`.
void change_settings(const std::filesystem::path& file, const Game& game,
                     const std::vector<SettingChange>& changes, DamagedLines damaged_lines);

}  // namespace takt::host
