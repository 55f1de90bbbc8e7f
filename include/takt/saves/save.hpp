#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "takt/detail/replay/lineage.hpp"
#include "takt/replay.hpp"

namespace takt {

class Session;
class Simulation;

namespace detail {

/// The two halves of `Simulation::fingerprint()`.
struct SavedFingerprint {
  std::uint32_t version = 0;  // a Takt with another `fingerprint_version` cannot compare it
  std::uint64_t world = 0;
  std::optional<std::uint64_t> picture{};

  bool operator==(const SavedFingerprint&) const = default;
};

}  // namespace detail

/// A game in one frame: its latest checkpoint or its seed, and the input since. It fits any process on any
/// machine. docs/replay-format.md gives the file's layout and limits.
struct Save {
  Replay replay{};
  std::uint64_t checksum = 0;  ///< `Simulation::checksum()` after the last frame
  bool watched = false;        ///< whether that covers any watch
  /// Whether loading closes the menus on top of the game. So it is in a slot, and not in what `of` gives.
  bool leaves_menus = false;
  std::string name{};
  std::chrono::sys_seconds date{};
  /// It stands in for a slot's newest save, which cannot be read. This is not in the file.
  bool newest_lost = false;
  /// The last value that `Game::progress` gave, if it has given one since the checkpoint.
  std::optional<Checkpoint> progress{};
  std::int64_t frames_played = 0;  ///< in this playthrough, without those in menus
  detail::Lineage lineage{};
  std::optional<detail::SavedFingerprint> fingerprint{};

  /// The present frame.
  [[nodiscard]] static Save of(const Session& session);
  /// For a loop with no `Session`. `recording` leads to the simulation's present frame, and has
  /// `World::checksum()` for about one frame in each second.
  [[nodiscard]] static Save of(const Simulation& simulation, const Replay& recording);

  /// A file that is missing, cut off, damaged, no save, of a later format or past a limit is an `Error` that
  /// gives its name and the cause.
  [[nodiscard]] static Save load(const std::filesystem::path& file);
  /// Replaces the file whole or not at all, and returns once it is on the disk. A failure is an `Error`. So
  /// is a file that holds something else than a save that this version of this game can read.
  void save(const std::filesystem::path& file) const;

  /// The same for bytes that you store yourself. Messages call them `source`. A save with a progress leaves
  /// out input that is too long to replay.
  [[nodiscard]] static Save decode(std::string_view bytes, std::string_view source = "save");
  [[nodiscard]] std::string encode() const;

  [[nodiscard]] std::int64_t frame() const noexcept { return replay.inputs.last_frame(); }

  bool operator==(const Save&) const = default;
};

namespace detail {

/// The `Error` of `Save::save` for a file that it would not replace.
void check_save_target(const std::filesystem::path& file, std::string_view game, std::uint32_t version);

}  // namespace detail
}  // namespace takt
