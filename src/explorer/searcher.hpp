#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "explorer/archive.hpp"
#include "explorer/improviser.hpp"
#include "explorer/runner.hpp"
#include "explorer/survey.hpp"

namespace takt::detail::explorer {

/// One thread's search: it goes back to a state of its archive, plays on at random, and keeps what is new.
class Searcher {
 public:
  struct Reached {
    Hit hit;
    Spot spot;
  };

  /// What it has come upon since this was last cleared.
  struct Results {
    std::vector<Reached> reached;
    std::vector<Spot> news;
  };

  /// `go_on` is asked often, and cuts a long play short.
  Searcher(Runner& runner, const Repertoire& repertoire, const ExploreHints& hints, std::uint64_t seed,
           std::function<bool()> go_on);

  /// A few short plays from one state.
  void search_once();
  /// Takes in a state that it has not come to by itself: the start, or another searcher's news.
  void adopt(const Spot& spot);

  Results results;
  Runner& runner;
  Dice dice;
  Survey survey;
  Improviser improviser;
  Archive archive{dice};

 private:
  bool go_to(const Spot& spot);
  bool step(const Move& move);
  bool play(const Spot& from, std::size_t frames, bool studied);
  void study(const Spot& from);
  void try_channel(const Spot& from, std::size_t which);
  std::uint64_t outcome_of(const Spot& from, const std::vector<Gesture>& gestures);
  void note_hits();

  bool has_channels_;
  std::function<bool()> go_on_;
  std::size_t rounds_ = 0;
};

}  // namespace takt::detail::explorer
