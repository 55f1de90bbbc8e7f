#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "explorer/searcher.hpp"

namespace takt::detail::explorer {

/// Passes results between the threads of a search, so that each hears the same at the same point of its work
/// in every run. They work in numbered rounds. What a thread hears after a round is what the others found
/// some rounds before, so it seldom has to wait for that.
class Exchange {
 public:
  /// `take` gets each result once, in a fixed order, on any thread and under `mutex`. False ends the search.
  Exchange(std::size_t workers, std::mutex& mutex, std::function<bool(const Searcher::Results&)> take);

  /// Ends a worker's round. Gives the others' news, or nothing if the search is over.
  std::optional<std::vector<Spot>> hand_in(std::size_t worker, Searcher::Results results);
  /// Ends its last round.
  void leave(std::size_t worker, Searcher::Results results);

 private:
  struct Worker {
    std::size_t round = 0;  // that it is in
    bool has_left = false;
  };
  using Round = std::vector<Searcher::Results>;  // by worker

  void put(std::size_t worker, Searcher::Results results);

  std::size_t lag_;
  std::mutex& mutex_;
  std::condition_variable moved_on_;
  std::function<bool(const Searcher::Results&)> take_;
  std::vector<Worker> workers_;
  std::deque<Round> rounds_;
  std::size_t first_round_ = 0;  // in `rounds_`
  std::size_t taken_ = 0;        // how many rounds
  std::optional<std::size_t> last_round_;
};

}  // namespace takt::detail::explorer
