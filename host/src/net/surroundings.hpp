#pragma once

#include <string>

#include "play/machine.hpp"

// What a shared game takes from this machine, and gives to its screen.

namespace takt::host {

/// Of `--relay`, or else the one that serves the page, or else the one that `./package` has built in. It may
/// be empty.
[[nodiscard]] std::string relay_of(const Flags& flags);

/// A random text, by which this machine's player gets a seat back. It is kept in the player's folder.
[[nodiscard]] std::string secret_of_player(const Game& game);

/// Gives the viewer the link and its QR code.
void show_invitation(Viewer& viewer, const std::string& link);

/// In the game's own words, if it has any.
[[nodiscard]] std::string words_for(NetCode code, const Options& options);

}  // namespace takt::host
