#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "takt/game.hpp"
#include "takt/input_mapper.hpp"

namespace takt::host {

/// This machine's side of its seats: the bindings and settings, and the file that keeps them.
class LocalPlayer {
 public:
  /// With `kept`, it reads the settings in the player's folder, and prints what is wrong with them.
  /// The game must outlive it.
  LocalPlayer(const Game& game, bool kept);
  LocalPlayer(const LocalPlayer&) = delete;
  LocalPlayer& operator=(const LocalPlayer&) = delete;
  /// Stores what is not yet stored.
  ~LocalPlayer();

  /// Stores any change. A failure is printed, once.
  void store();
  /// Does so, but only a few times a second while a slider moves.
  void store_soon();

  InputMapper mapper;

  /// Of the settings. Empty if they are not kept.
  [[nodiscard]] const std::filesystem::path& file() const noexcept { return file_; }

 private:
  const Game& game_;
  std::filesystem::path file_;  // empty if nothing is kept
  Settings stored_settings_;
  std::vector<Binding> stored_bindings_;
  std::chrono::steady_clock::time_point next_store_;
  std::string failure_;
};

}  // namespace takt::host
