#include "takt/save_code.hpp"

namespace takt {

std::string_view words_for(SaveCode code) noexcept {
  using enum SaveCode;
  switch (code) {
    case none: return {};
    case no_slots: return "Saving and loading are not available just now.";
    case not_by_hand: return "A script is playing, so your saves stay as they are.";
    case missing: return "There is no such save.";
    case damaged: return "This save is damaged, and cannot be loaded.";
    case other_game: return "This save belongs to another game.";
    case newer: return "This save is from a newer version of the game. Update the game to use it.";
    case cannot_load: return "This version of the game cannot load this save.";
    case cannot_read: return "This save cannot be read just now.";
    case disk_full: return "The game cannot be saved, as there is no room. Please free some space.";
    case forbidden: return "The game cannot be saved, as it is not allowed to store its files.";
    case cannot_write: return "The game cannot be saved just now.";
    case interrupted: return "That was interrupted. Please try again.";
    case went_aside: return "Your saved game stays as it is. This one is saved beside it.";
    case newest_lost: return "Your last save was damaged. This is the one before it.";
    case from_checkpoint:
      return "The game has changed since you saved, so it goes on from the last checkpoint.";
    case from_progress: return "You keep your progress, but this part of the game starts again.";
    case unproven: return "The game has changed since you saved, so some things may differ.";
    case replayed_game_aside: return "Your play up to the moment of the save is kept as an earlier game.";
    case imported: return "The saves are imported. Any that they replace are kept as earlier games.";
    case bests_damaged: return "The file of your best results was damaged. A new one is begun.";
    case not_kept: return "The game has no place for its files, so no saves or settings are kept.";
    case settings_damaged: return "Your settings were damaged, so some are back at their defaults.";
    case settings_not_stored: return "Your settings cannot be stored just now.";
    case recording_stopped:
      return "The recording has stopped, as its file cannot be written. The game goes on.";
  }
  return "Something went wrong with a save.";  // a later Takt has recorded it
}

}  // namespace takt
