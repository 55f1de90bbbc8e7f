#pragma once

#include <utility>
#include <vector>

#include "takt/kit/ui.hpp"
#include "takt/save_calls.hpp"
#include "takt/together.hpp"

// The menus that most games need. Their words are English, and a `Language` translates them like the game's
// own.

namespace takt::kit {

struct OptionsMenu {
  const Words* words = nullptr;  ///< offers its languages, if it has several
  std::vector<std::pair<Text, Setting<bool>>> switches{};
  std::vector<std::pair<Text, Action>> actions{};  ///< that can be rebound
};

/// The volumes, fullscreen and what `options` adds, for the machine of whoever presses.
[[nodiscard]] Task<> options_menu(Ui& ui, Who who, OptionsMenu options = {});

/// Saves into one of the slots 1 to `slots`, under that name, and asks before it replaces a save. True once
/// that is done, and also when the save is later loaded.
[[nodiscard]] Task<bool> save_menu(Ui& ui, Who who, Saves& saves, std::string name, int slots = 3);
/// Lists the slots and the earlier games. It ends only if none is loaded.
[[nodiscard]] Task<> load_menu(Ui& ui, Who who, Saves& saves);

/// The lobby of `Together::invite`, with the link and who is there. It tells the player if the game has ended
/// badly.
[[nodiscard]] Task<NetCode> lobby_menu(Ui& ui, Who who, Together& together, Inviting inviting = {});

}  // namespace takt::kit
