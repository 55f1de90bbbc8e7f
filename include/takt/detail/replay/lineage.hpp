#pragma once

#include <cstdint>
#include <string>

#include "takt/checkpoint.hpp"

namespace takt::detail {

/// Where a save comes from. Each number is drawn at random.
struct Lineage {
  std::uint64_t id = 0;           ///< of this one save
  std::uint64_t writer = 0;       ///< of the world that autosaved it
  std::uint64_t playthrough = 0;  ///< 0 for a game that has not begun, or is not the player's own

  bool operator==(const Lineage&) const = default;
};

/// What a loaded game knows of its save.
struct Origin {
  Lineage lineage{};
  LoadReport report{};
  /// After a fallback in spite of a matching checksum: an encoded save of the game that the input led to.
  std::string replayed{};
  std::uint64_t load = 1;  ///< tells two loads of one save apart

  /// Whether the game holds all that the save did, so that it may replace that.
  [[nodiscard]] bool whole() const noexcept {
    return report.frames_lost == 0 && !report.from_progress && !report.unproven;
  }
};

}  // namespace takt::detail
