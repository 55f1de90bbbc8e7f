#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "saves/claim.hpp"
#include "scenes/save_protocol.hpp"

namespace takt::detail {

/// Saves and bests in one file: a player's export, or what a copy could not put in its place before it ended.
struct Bundle {
  struct Entry {
    static constexpr int aside = -1;

    int slot = aside;
    Claim claim{};
    std::string save{};  ///< encoded
  };

  [[nodiscard]] std::string encode() const;
  /// Refuses the bundle of another game than `game`.
  [[nodiscard]] Trouble decode(std::string_view bytes);

  std::string game{};
  Bests bests{};
  std::vector<Entry> entries{};
};

}  // namespace takt::detail
