#pragma once

#include "app/command_line.hpp"
#include "takt/explorer.hpp"

namespace takt::host {

/// Shows on standard error how the search goes: in one line on a terminal, and otherwise in a line now and
/// then.
class ProgressLine {
 public:
  ProgressLine();

  void show(const ExploreProgress& progress);
  /// Before anything else is printed.
  void clear();

 private:
  bool on_terminal_;
  std::size_t shown_ = 0;  // characters
  Seconds next_{0.5};
};

/// Prints what was found, and writes its replays and its script. False if a file could not be written.
bool report_exploration(const Exploration<Replay>& found, const Game& game, const Flags& flags);

/// The one for `--record`: the goal, or else the first fault. Null if there is neither.
const Finding<Replay>* main_finding(const Exploration<Replay>& found);

}  // namespace takt::host
