#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <unordered_map>
#include <vector>

#include "explorer/dice.hpp"
#include "explorer/path.hpp"
#include "explorer/survey.hpp"

namespace takt::detail::explorer {

/// The states that are worth going back to.
///
/// Whole states are too many: each coin that may be left lying doubles them. So there is a map for each fact,
/// with a cell for each place at which that fact has been true. A useless fact then adds one map, and
/// multiplies nothing. Three more maps do hold whole states, for puzzles whose parts matter only together.
class Archive {
 public:
  explicit Archive(Dice& dice) : dice_(dice) {}

  /// The next look does not follow from the last.
  void begin_visit() noexcept { ++clock_; }
  /// True if the state has a fact that is news.
  bool add(const Look& look, const Spot& spot);
  /// There must have been a call of `add`.
  Spot choose();

  [[nodiscard]] std::int64_t states() const noexcept { return states_; }
  /// Without the spots' paths.
  [[nodiscard]] std::size_t memory() const noexcept;
  /// Forgets half of each map.
  void thin_out();

 private:
  struct Cell {
    std::uint64_t place;
    Spot nearest;  // to the start
    Spot latest;   // so that what no watch shows keeps changing
    std::uint32_t visits = 0;
    std::uint32_t chosen = 0;
  };

  struct Map {
    std::vector<Cell> cells;  // oldest first
    std::unordered_map<std::uint64_t, std::size_t> by_place;
    std::uint32_t chosen = 0;
    std::uint64_t last_clock = 0;
    std::uint64_t last_place = 0;
  };

  /// Of one watch.
  struct Values {
    /// True if it was outside the range.
    bool widen(double value) noexcept;

    std::vector<Map*> maps;
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -lowest;
  };

  bool enter(Map& map, std::uint64_t place, const Spot& spot);
  Map& choose_map();
  Cell& choose_cell(Map& map);
  Map& least_chosen(const std::vector<Map*>& maps);
  void forget_small_maps();
  void thin_out(Map& map);

  Dice& dice_;
  std::unordered_map<std::uint64_t, Map> by_fact_;
  std::vector<Map*> all_;      // of all facts but extents, oldest first
  std::vector<Map*> news_;     // of values and waits
  std::vector<Map*> records_;  // of values that were a watch's highest or lowest when they were new
  std::vector<Values> by_watch_;
  std::unordered_map<std::size_t, std::size_t> watch_numbers_;
  std::array<Map, 3> wholes_;
  std::uint64_t clock_ = 1;
  std::size_t cells_ = 0;
  std::int64_t states_ = 0;
};

}  // namespace takt::detail::explorer
