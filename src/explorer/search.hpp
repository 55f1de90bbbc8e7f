#pragma once

#include <functional>
#include <optional>

#include "explorer/path.hpp"
#include "explorer/subject.hpp"
#include "takt/explorer/explore.hpp"

// Each thread has a copy of the game, and repeats one step: go back to an interesting state, play on at
// random, and keep what is new. These words are used throughout the folder:
//
//   way, path  the input that leads from the start to a state. It fits any thread's world
//   spot       a state, named by its way. Its depth is that way's length in frames
//   hit        the goal, or a fault
//   gauge      a number that the explorer follows: a watch, a signal's value, or where something is drawn
//   look       what it sees of one state: the player's place, and facts about the gauges and the waits
//   twins      two plays from one state with different input, which show what the input steers
//   news       a state that shows something for the first time, and so is passed to the other threads
//   trip       a few short plays from one state of the archive
//   leg        about a second of a long play
//   channel    a part of the input that is played only once it is seen to matter, such as a stick

namespace takt::detail::explorer {

/// Paths and their lengths count from the start of the search.
struct SearchPlan {
  MakeSubject make;
  Repertoire repertoire;
  CrashHandler<Path> on_crash{};
  /// Called last, once for each finding, while tracked outside state has its first values.
  std::function<void(const Finding<Path>&)> with_fresh_state{};
  /// Gives a way that an earlier search has found, by its number, or nothing past the last. Any thread may
  /// call it.
  std::function<std::optional<Path>(std::size_t)> known_way{};
  /// Gets each way that a later search should know.
  std::function<void(const Path&)> keep_way{};
};

/// Searches on all threads, shortens what they find, and verifies it in fresh worlds.
Exploration<Path> run_search(const SearchPlan& plan, const ExploreOptions& options);

}  // namespace takt::detail::explorer
