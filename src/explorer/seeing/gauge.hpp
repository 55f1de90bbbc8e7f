#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_set>

#include "takt/inspect.hpp"

namespace takt::detail::explorer {

/// What is known of one of a game's numbers, from the twins of a `Survey`.
struct Gauge {
  enum class Role : std::uint8_t {
    value,    // seldom changes, like a level or a count of keys
    motion,   // often changes, both ways
    timer,    // often changes, one way
    digest,   // leaps at random, now and then
    ignored,  // leaps in most frames, or a hint says so
  };

  struct Record {
    std::size_t frames = 0, changes = 0, rises = 0;
    std::size_t glides = 0;      // changes that follow one in the frame before
    std::int64_t exponents = 0;  // the sum of the changes' binary logarithms
    std::size_t twins = 0;
    std::size_t moved = 0;    // twins in which it changed
    std::size_t steered = 0;  // twins that it told apart
    double low = 0, high = 0;
  };

  void note_frame(double now);
  /// True if it has been judged anew.
  bool end_twin(bool second);

  std::string name;        // empty unless it is a watch
  std::size_t number = 0;  // among all gauges
  std::size_t family = 0;  // the number of the first watch of its name, such as one of several "crate"
  WatchView::Kind kind{};
  Role role = Role::value;
  double step = 0;                    // to which it is rounded. With zero, each whole number counts
  double grid = 0;                    // its step as a part of the position, or zero if it cannot be one
  double steering = 0;                // the share of twins that it told apart
  std::optional<std::size_t> axis{};  // of the position
  bool hinted = false;
  std::optional<double> constant{};  // a sensed number says nothing until it leaves this value
  std::size_t offered = 0;           // twins that began with it
  std::unordered_set<std::uint64_t> values{};
  Record record{};
  std::size_t moved_when_judged = 0;

  // In the running twins.
  std::optional<double> last{}, first_end{};
  bool just_changed = false, moved = false;

 private:
  void judge();
};

}  // namespace takt::detail::explorer
