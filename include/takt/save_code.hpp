#pragma once

#include <cstdint>
#include <string_view>

namespace takt {

/// What a player may have to be told about saving. Replays store these numbers.
enum class SaveCode : std::uint8_t {
  none,

  // Why something failed.
  no_slots,     ///< scenes have none in this run, as in a network game
  not_by_hand,  ///< a script asked for it
  missing,
  damaged,
  other_game,
  newer,        ///< a newer version of the game wrote the file
  cannot_load,  ///< the file is sound, but this version of the game cannot start from it
  cannot_read,
  disk_full,
  forbidden,
  cannot_write,  ///< for any other reason
  interrupted,   ///< by a rewind, or by another load

  // What Takt has done so that nothing is lost.
  went_aside,  ///< the autosave's slot holds another game, so this one is saved among `Saves::aside`
  newest_lost,
  from_checkpoint,
  from_progress,
  unproven,  ///< these four are as in `LoadReport`
  replayed_game_aside,
  imported,
  bests_damaged,

  // Of the host's other files.
  not_kept,  ///< the player's folder cannot be made
  settings_damaged,
  settings_not_stored,
  recording_stopped,
};

/// A sentence in English, for a player. It is empty for `none`.
[[nodiscard]] std::string_view words_for(SaveCode code) noexcept;

}  // namespace takt
