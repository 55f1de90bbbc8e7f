#pragma once

#include <chrono>
#include <filesystem>
#include <span>
#include <vector>

#include "messages.hpp"
#include "settings_file.hpp"
#include "takt/game.hpp"
#include "takt/input_mapper.hpp"

namespace takt::host {

/// This machine's side of its seats: the bindings and settings, and the file that keeps them.
class LocalPlayer {
 public:
  /// It reads the settings in `folder`, and keeps none if that is empty. Unless the run is the player's
  /// `own`, a damaged file is mended only when a change is stored. The game and the messages must outlive it.
  LocalPlayer(const Game& game, const std::filesystem::path& folder, bool own, Messages& messages);
  LocalPlayer(const LocalPlayer&) = delete;
  LocalPlayer& operator=(const LocalPlayer&) = delete;
  /// Stores what is not yet stored.
  ~LocalPlayer();

  /// As `InputMapper::serve`. What is not changed `by_hand` lasts only for this run.
  void serve(std::span<const SeatRequest> requests, bool by_hand);

  /// Stores any change. A failure is told once, and the change waits for the next call.
  void store();
  /// Does so, but only a few times a second while a slider moves.
  void store_soon();

  InputMapper mapper;

  /// Of the settings. Empty if they are not kept.
  [[nodiscard]] const std::filesystem::path& file() const noexcept { return file_; }

 private:
  void note_changes(bool by_hand);
  void fail(const std::string& detail);

  const Game& game_;
  Messages& messages_;
  std::filesystem::path file_;
  StoredSettings noted_;
  std::vector<SettingChange> unstored_;
  bool needs_mending_ = false;
  bool written_ = false;  // all that is unstored, but a browser has yet to keep it
  bool failing_ = false;
  std::chrono::steady_clock::time_point next_store_;
};

/// Whether serving it may change what is stored.
[[nodiscard]] bool changes_settings(const SeatRequest& request) noexcept;

}  // namespace takt::host
