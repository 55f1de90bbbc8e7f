#pragma once

#include <string_view>

namespace takt::detail {

/// Marks a world whose game is another player's, so that no `SaveStore` takes it for this player's own.
struct JoinedGame {
  static constexpr std::string_view key = "joined game";
  bool joined = false;
};

}  // namespace takt::detail
