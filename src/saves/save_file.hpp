#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "saves/envelope.hpp"
#include "takt/saves/save.hpp"

// docs/replay-format.md describes the file.

namespace takt::detail::save_file {

/// Loading stops at a wrong checksum, so a file cannot ask for more work than this beyond what was played.
inline constexpr std::int64_t unchecked_limit = 10'000;
/// A save that has a progress leaves out more frames of input than this, which would take long to load.
inline constexpr std::int64_t worth_replaying = 5'184'000;

/// What a list of saves needs. It lies in a file's first `size_limit` bytes, with a CRC of its own.
struct Summary {
  static constexpr std::size_t size_limit = 4096;

  [[nodiscard]] static Summary of(const Save& save);
  /// From the start of a file whose head is sound. Nothing if it is damaged, or of version 1, which has none.
  [[nodiscard]] static std::optional<Summary> read(std::string_view start);

  /// Why this version of this game cannot load the save.
  [[nodiscard]] Trouble misfit(std::string_view loading_game, std::uint32_t loading_version) const;
  [[nodiscard]] double seconds_played() const noexcept {
    return static_cast<double>(frames_played) / std::max(frames_per_second, 1);
  }

  std::string game{};
  std::uint32_t game_version = 0;
  std::string name{};
  std::int64_t date = 0;
  std::int64_t frames_played = 0;
  int frames_per_second = 0;
  Lineage lineage{};
};

/// As `Save::decode`, but gives a refusal in place of throwing it.
[[nodiscard]] Trouble decode(std::string_view bytes, Save& save);

/// A file of version 1 without its input, from its first and last bytes. Nothing if those do not tell.
[[nodiscard]] std::optional<Save> outline_of_first_format(const std::filesystem::path& file);

/// All of `Save::of` but the replay and the progress, which may be large.
[[nodiscard]] Save outline_of(const Simulation& simulation);
/// The value of `Game::progress` for a save of this frame.
[[nodiscard]] std::optional<Checkpoint> progress_of(const Simulation& simulation);
/// None for a game whose checkpoints do not hold all that a fingerprint sees.
[[nodiscard]] std::optional<detail::SavedFingerprint> fingerprint_of(const Simulation& simulation);

/// For `Lineage`. It is never 0.
[[nodiscard]] std::uint64_t random_id();

}  // namespace takt::detail::save_file
