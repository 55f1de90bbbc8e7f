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
  std::vector<std::byte> carried{};  ///< Takt's own: the random state, held input, the music, slots and bests

  bool operator==(const Checkpoint&) const = default;
};

/// How a save was loaded.
struct LoadReport {
  std::uint32_t game_version = 0;  ///< of the game that wrote the save
  /// Above 0 if the save's input no longer leads to the saved game, as after a patch, and the game goes on
  /// from a checkpoint or a progress that lies this many frames before the save.
  std::int64_t frames_lost = 0;
  /// The slot's newest save cannot be read, so this is the one before it.
  bool newest_lost = false;
  /// The game goes on from the value of `Game::progress` in the save, so only the place in the scene is lost.
  bool from_progress = false;
  /// Another version of the game wrote the save, and nothing but its checksum shows that the input has led to
  /// the same game. What no watch covers may differ.
  bool unproven = false;

  bool operator==(const LoadReport&) const = default;
};

namespace detail {

/// An `Error` past `Checkpoint::size_limit`.
void check_checkpoint_size(std::size_t size);

}  // namespace detail
}  // namespace takt
