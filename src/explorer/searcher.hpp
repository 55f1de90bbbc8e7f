#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "explorer/archive.hpp"
#include "explorer/improviser.hpp"
#include "explorer/long_play.hpp"
#include "explorer/runner.hpp"
#include "explorer/seeing/survey.hpp"

namespace takt::detail::explorer {

/// One thread's search: it goes back to a state of its archive, plays on at random, and keeps what is new.
class Searcher {
 public:
  struct Reached {
    Hit hit;
    Spot spot;
  };

  /// Where it first saw a stack of scenes, or a task wait in a function.
  struct Sight {
    std::vector<std::string> scenes;
    std::string function;
    Spot spot;
  };

  /// What it has come upon since this was last cleared.
  struct Results {
    std::vector<Reached> reached{};
    std::vector<Spot> news{};
    std::vector<Sight> sights{};
  };

  /// `go_on` is asked often, and cuts a long play short.
  Searcher(Runner& runner, const Repertoire& repertoire, const ExploreHints& hints, std::uint64_t seed,
           std::function<bool()> go_on);

  /// A few hundred frames of search.
  void search_once();
  /// Takes in a state that it has not come to by itself: the start, or another searcher's news.
  void adopt(const Spot& spot);
  /// Plays what an earlier search has found, and takes in all on the way.
  void follow(const Path& path);

  Results results;
  Runner& runner;
  Dice dice;
  Survey survey;
  Improviser improviser;
  Archive archive{dice};

 private:
  enum class Purpose : std::uint8_t { trip, study, leg };

  /// What one way of searching has cost and brought of late.
  struct Account {
    std::int64_t frames = 0;
    double news = 1;
  };

  void take_a_trip();
  void play_a_leg();
  void examine();
  bool go_to(const Spot& spot);
  bool step(const Move& move);
  bool play(const Spot& from, std::size_t frames, Purpose purpose);
  /// Null if the game has failed at the look.
  const Look* look_around(bool is_own = true);
  void note_sight(const Archive::News& news);
  void study(const Spot& from);
  void try_channel(const Spot& from, std::size_t which);
  std::uint64_t outcome_of(const Spot& from, const std::vector<Gesture>& gestures);
  void note_hits();

  bool has_channels_;
  std::function<bool()> go_on_;
  LongPlay long_play_;
  std::size_t trips_ = 0;
  std::size_t news_count_ = 0;
  std::size_t revisits_ = 0;  // in a row
  Account of_trips_, of_legs_;
  std::int64_t examining_frames_ = 0;
  std::vector<Spot> to_examine_;
  std::map<std::string, std::size_t> nearest_;  // the depth of each kind of hit
  std::set<std::vector<const char*>> stacks_;
};

}  // namespace takt::detail::explorer
