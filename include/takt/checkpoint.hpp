#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace takt {

/// All that a game is rebuilt from. See `Saves::checkpoint`.
struct Checkpoint {
  /// The most bytes that `value` may take.
  static constexpr std::size_t size_limit = std::size_t{16} << 20U;

  std::int64_t frame = 0;            ///< at whose end it was reached
  std::uint32_t game_version = 0;    ///< of the game that wrote `value`
  std::vector<std::byte> value{};    ///< the game's own
  std::vector<std::byte> carried{};  ///< Takt's own: the random state, held input, the music and the slots

  bool operator==(const Checkpoint&) const = default;
};

/// How a save was loaded.
struct LoadReport {
  std::uint32_t game_version = 0;  ///< of the game that wrote the save
  /// Above 0 if the save's input no longer leads to its checksum, as after a patch. The game then goes on
  /// from the checkpoint, which lies this many frames before the save.
  std::int64_t frames_lost = 0;
  /// The slot's newest save cannot be read, so this is the one before it.
  bool newest_lost = false;

  bool operator==(const LoadReport&) const = default;
};

}  // namespace takt
