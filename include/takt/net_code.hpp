#pragma once

#include <cstdint>
#include <string_view>

namespace takt {

/// How a shared game ended, or why it did not begin. Replays store these numbers.
enum class NetCode : std::uint8_t {
  none,

  finished,  ///< its last scene ended
  left,      ///< this player left it, or its lobby
  inviter_left,

  // Why it did not begin.
  unavailable,  ///< this run cannot invite or join, as when it is a shared game already
  no_relay,     ///< the relay does not answer
  relay_full,
  bad_link,      ///< the text is not an invitation, or only a part of one
  no_such_game,  ///< the link's game is over
  no_answer,
  wrong_code,
  other_game,
  other_version,  ///< of the game, its data or Takt
  full,
  cannot_start,  ///< from that save or checkpoint

  // Why it broke off.
  lost,
  desync,
  refused,  ///< one side has sent what the other cannot use
};

/// A sentence in English, for a player. It is empty for `none`.
[[nodiscard]] std::string_view words_for(NetCode code) noexcept;

}  // namespace takt
