#pragma once

#include <chrono>
#include <filesystem>
#include <future>
#include <span>
#include <vector>

#include "files/settings_file.hpp"
#include "play/reports.hpp"
#include "takt/game.hpp"
#include "takt/input_mapper.hpp"

namespace takt::host {

/// This machine's side of its seats: the bindings and settings, and the file that keeps them.
class LocalPlayer {
 public:
  /// It reads the settings in `folder`, and keeps none if that is empty. Unless the run is the player's
  /// `own`, a damaged file is mended only when a change is stored. The game and the reports must outlive it.
  LocalPlayer(const Game& game, const std::filesystem::path& folder, bool own, Reports& reports);
  /// Stores what is not yet stored.
  ~LocalPlayer();

  /// As `InputMapper::serve`. What is not changed `by_hand` lasts only for this run.
  void serve(std::span<const SeatRequest> requests, bool by_hand);

  /// Stores any change. A failure is told once, and the change waits for the next call.
  void store() { work(true); }
  /// Does so on another thread, and only a few times a second while a slider moves. Call it for each picture.
  void store_soon() { work(false); }

  /// For a change of who gets the keys: what is down does nothing until it is pressed again.
  void mute_what_is_down() { mapper.set_bindings(mapper.bindings()); }

  /// A `ControlNamer`.
  [[nodiscard]] std::string control_name(Action action, std::size_t seat, std::optional<Device> device) const;

  InputMapper mapper;

  /// Of the settings. Empty if they are not kept.
  [[nodiscard]] const std::filesystem::path& file() const noexcept { return file_; }

 private:
  void note_changes(bool by_hand);
  void work(bool waits);
  bool end_writing(bool waits);
  void fail(const std::string& detail);

  const Game& game_;
  Reports& reports_;
  std::filesystem::path file_;
  StoredSettings noted_;
  std::vector<SettingChange> unstored_;
  bool needs_mending_ = false;
  bool written_ = false;  // all that is unstored, but the disk or the browser has yet to keep it
  std::future<void> writing_;
  bool failing_ = false;
  std::chrono::steady_clock::time_point next_store_;
};

}  // namespace takt::host
