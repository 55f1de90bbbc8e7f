#pragma once

#include <bitset>
#include <cstddef>
#include <string>
#include <vector>

#include "takt/input.hpp"

namespace takt {

/// Whose screen is being drawn. It differs between machines, so only `draw` gets it. A fingerprint is drawn
/// for the default.
struct Viewer {
  /// The seats that are played here: all of them, except in a shared game. A spectator has none.
  std::bitset<Input::seat_count> seats{~0ULL};
  /// The link that lets a friend join, while there is one.
  std::string invitation{};
  /// That link's QR code, row by row, for `Canvas::invitation_qr`. True is dark.
  std::vector<std::vector<bool>> qr_code{};

  [[nodiscard]] bool plays(std::size_t seat) const noexcept { return seat < seats.size() && seats[seat]; }
  /// The first seat that is played here, or 0.
  [[nodiscard]] std::size_t seat() const noexcept {
    std::size_t first = 0;
    while (seats.any() && !seats[first]) ++first;
    return first;
  }
};

}  // namespace takt
