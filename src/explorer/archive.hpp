#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "explorer/dice.hpp"
#include "explorer/path.hpp"
#include "explorer/seeing/look.hpp"

namespace takt::detail::explorer {

/// The states that are worth going back to.
///
/// Whole states are too many: each coin that may be left lying doubles them. So there is a map for each fact,
/// with a cell for each place at which that fact has been true. A useless fact then adds one map, and
/// multiplies nothing. A few more maps do hold whole states, for puzzles whose parts matter only together.
class Archive {
 public:
  struct News {
    bool milestone = false;  // a new wait, or a new value of a number that has few
    bool record = false;     // a number that input changes is higher or lower than ever
    bool is_new_state = false;
    bool is_revisit = false;            // of a known state, other than that of the last look
    std::optional<std::size_t> site{};  // at which nothing has waited before
  };

  explicit Archive(Dice& dice) : dice_(dice) {}

  /// The next look does not follow from the last.
  void begin_visit() noexcept { ++clock_; }
  News add(const Look& look, const Spot& spot);
  /// There must have been a call of `add`.
  Spot choose();
  /// Soon after a milestone.
  Spot choose_milestone();
  /// How far play has come: the last new place since the latest milestone. It gives each only once.
  std::optional<Spot> take_frontier();

  [[nodiscard]] std::int64_t states() const noexcept { return states_; }
  /// Without the spots' paths.
  [[nodiscard]] std::size_t memory() const noexcept;
  /// Forgets half of each map.
  void thin_out();
  void forget_gauges(std::span<const std::size_t> gauges);

 private:
  struct Cell {
    std::uint64_t place;
    Spot nearest;  // to the start
    Spot latest;   // so that what no fact shows keeps changing
    std::uint32_t visits = 0;
    // How seldom its values had been seen when it was found, in bits. The search lingers in a dead end, so
    // cells that it finds there score low.
    int rarity = 0;
  };

  struct Map {
    std::vector<Cell> cells;  // oldest first
    std::unordered_map<std::uint64_t, std::size_t> by_place;
    double yield = 1;         // the share of the last trips from it that gave it a new cell
    std::uint64_t looks = 0;  // in which its fact was true
    bool placed = true;
    std::uint64_t last_clock = 0;
    std::uint64_t last_place = 0;
  };

  /// The maps of one number, or of one site.
  struct Group {
    /// True if it was outside the range.
    bool widen(double value) noexcept;

    std::vector<Map*> maps;
    Fact::Kind kind{};
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -lowest;
  };

  void file(Map& map, const Fact& fact, News& news);
  bool enter(Map& map, std::uint64_t place, const Spot& spot);
  Cell& choose_cell(Map& map);
  Cell* choose_unworn_cell(const std::vector<Map*>& newest_last);
  Cell* choose_in_growing_map();
  Cell& choose_whole_state();
  void drop_empty_maps();
  void thin_out(Map& map);

  Dice& dice_;
  std::unordered_map<std::uint64_t, Map> by_fact_;
  std::vector<Map*> milestones_;
  std::vector<Map*> records_;
  std::vector<Group> groups_;
  std::unordered_map<std::size_t, std::size_t> group_numbers_;
  std::array<Map, 4> wholes_;  // from the coarsest
  Map* chosen_ = nullptr;      // for the last trip
  std::size_t size_of_chosen_ = 0;
  bool facts_have_grown_ = false;  // since then
  double yield_of_facts_ = 1;
  std::uint64_t looks_ = 0;
  int rarity_ = 0;  // of the last look
  std::uint64_t frontier_ = 0;
  std::uint64_t clock_ = 1;
  std::size_t cells_ = 0;
  std::int64_t states_ = 0;
};

}  // namespace takt::detail::explorer
