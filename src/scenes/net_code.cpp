#include "takt/net_code.hpp"

namespace takt {

std::string_view words_for(NetCode code) noexcept {
  using enum NetCode;
  switch (code) {
    case none: return {};
    case finished: return "The game is over.";
    case left: return "You have left the game.";
    case inviter_left: return "The host has left, so the game is over.";
    case unavailable: return "Playing with a friend is not available just now.";
    case no_relay: return "The game's server cannot be reached. Please check your connection.";
    case relay_full: return "The game's server is full. Please try again later.";
    case bad_link: return "That is not a whole invitation. Ask your friend to send the link again.";
    case no_such_game: return "That game is over. Ask your friend for a new link.";
    case no_answer: return "Your friend's game does not answer. Ask them to look at it, and try again.";
    case wrong_code: return "The link or the code is wrong. Ask your friend for it again.";
    case other_game: return "That invitation is for another game.";
    case other_version: return "Your friend has another version of the game. You both need the same.";
    case full: return "That game has no seat left.";
    case cannot_start: return "A game together cannot start from this save.";
    case lost: return "The connection to the host is lost.";
    case desync: return "Your game and your friend's no longer match, so it had to stop.";
    case refused: break;
  }
  return "The two games do not understand each other.";  // also for a code that a later Takt has recorded
}

}  // namespace takt
