#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "explorer/searcher.hpp"

namespace takt::detail::explorer {

/// Shortens the input that leads to a goal or a fault: first its frames, and then its presses. It keeps a
/// change only if the game, played with it, still comes to the same goal or fault.
class Shortener {
 public:
  /// `spent` gives the share of the budget that is used up, from 0 to 1.
  Shortener(Searcher& searcher, Searcher::Reached found, bool has_actions, std::function<double()> spent);

  Searcher::Reached shorten();
  /// Afterwards: whether the budget sufficed to show that no press can be left out.
  [[nodiscard]] bool is_minimal() const noexcept { return is_minimal_; }

 private:
  /// Where the player is in one frame of the way, with digests of the rest (see `Look`).
  struct Mark {
    std::array<double, 3> position;
    std::uint64_t grid, values, waits;
  };
  /// A shortcut ends in a state that is like a later one of the old way. This says how alike: how fine the
  /// grid of places is, and whether the values and the waits must be equal too.
  struct Likeness {
    double fineness;
    bool values, waits;
  };
  /// One button, or one stick or pointer, as its bits in a `Move`.
  struct Control {
    std::size_t channel;
    std::uint32_t mask;
  };

  [[nodiscard]] bool may_go_on() const { return spent_() < limit_; }
  bool replace(std::size_t from, std::size_t to, std::span<const Tick> ticks, bool must_follow = false);
  template <class Edit>
  bool edit(std::size_t from, std::size_t to, Edit change);

  void drop_controls();
  void cut_chunks(std::size_t largest, std::size_t smallest);
  void merge_frames();
  void drop_presses();
  void drop_presses(const Control& control);
  [[nodiscard]] std::vector<Control> controls() const;

  void take_shortcuts();
  bool take_a_shortcut(std::size_t least_gain);
  bool mark_the_way();
  Mark mark_here();
  [[nodiscard]] bool strays_from(std::size_t depth);
  static std::uint64_t key_of(const Mark& mark, const Likeness& likeness);

  Searcher& searcher_;
  Runner& runner_;
  Searcher::Reached best_;
  Path path_;  // of `best_`
  bool has_actions_;
  std::function<double()> spent_;
  double limit_ = 1;       // of the budget, for the kind of change in hand
  double last_limit_ = 1;  // at which even a try that is under way ends
  bool is_minimal_ = false;

  std::vector<Mark> marks_;  // by depth, as far as they are known
  Likeness likeness_{};
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> depths_;  // by the key of their marks
};

}  // namespace takt::detail::explorer
