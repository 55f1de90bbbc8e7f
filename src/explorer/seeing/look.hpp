#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "takt/detail/base/mix.hpp"

namespace takt::detail::explorer {

/// One thing that is true of a state: a number has about this value, or so many coroutines wait at a site.
struct Fact {
  enum class Kind : std::uint8_t {
    value,   // of a number that seldom changes
    motion,  // of one that changes often
    extent,  // how far a timer or a part of the position has come
    effort,  // how far the player has driven a number that goes one way, such as a boss's health
    wait,
  };

  std::uint64_t key;
  Kind kind;
  std::size_t source = 0;  // the gauge or the site
  double value = 0;
  bool steered = false;  // input changes the number
  bool placed = true;    // it is worth knowing at which places this is true
};

/// A state as the explorer sees it.
struct Look {
  std::vector<Fact> facts;
  std::array<double, 3> position{};  // in steps of the grid
  std::uint64_t grid = 0;            // which numbers those are, and their steps
  // Digests of the facts that are values, of those that are waits, and of all else.
  std::uint64_t values = 0;
  std::uint64_t waits = 0;
  std::uint64_t details = 0;
  std::uint64_t unordered_values =
      0;  // equal if watches of one name, such as "crate", have only swapped values

  /// The position, on a grid that is `fineness` times as fine.
  [[nodiscard]] std::uint64_t place(double fineness = 1) const noexcept {
    std::uint64_t key = grid;
    for (const double along : position) key = mixed(key, bits_of(std::floor(along * fineness) + 0.0));
    return key;
  }
};

}  // namespace takt::detail::explorer
