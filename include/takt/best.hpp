#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "takt/containers.hpp"

namespace takt {

/// Names a result that outlasts a playthrough: a best time, a high score, an unlock. It only ever gets
/// better, so two copies of the game cannot undo each other's. See `Saves::offer`.
struct Best {
  enum class Is : std::uint8_t { highest, lowest };

  static constexpr std::size_t count_limit = 1024;  ///< of different names
  static constexpr std::size_t name_limit = 64;     ///< in bytes

  std::string_view name;  ///< it is stored, so keep it once the game is out
  Is is = Is::highest;
};

/// The value of a `Best`.
struct Score {  // NOLINT(bugprone-exception-escape): moving a string to another world allocates
  double number = 1;
  string text{};  ///< such as the player's name. It is cut to `SaveSlot::name_limit`
};

}  // namespace takt
