#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "explorer/searcher.hpp"

namespace takt::detail::explorer {

/// What all threads of a search have come upon, each thing once.
class Findings {
 public:
  explicit Findings(std::int64_t fault_limit) : fault_limit_(fault_limit) {}

  /// False once the goal or the limit of faults is reached.
  bool take(const Searcher::Results& results);

  /// The nearest of each kind.
  [[nodiscard]] const std::vector<Searcher::Reached>& reached() const noexcept { return reached_; }
  [[nodiscard]] std::int64_t faults() const noexcept { return faults_; }
  [[nodiscard]] const std::vector<Searcher::Sight>& sights() const noexcept { return sights_; }
  /// In the order in which they were first open.
  [[nodiscard]] std::vector<std::string> scenes() const;
  /// For a later search to follow: a few ways that lead through the latest news and to each sight.
  [[nodiscard]] std::vector<Spot> ways_to_keep() const;

 private:
  void take(const Searcher::Sight& sight);

  std::int64_t fault_limit_;
  std::int64_t faults_ = 0;
  bool complete_ = false;
  std::vector<Searcher::Reached> reached_;
  std::vector<Searcher::Sight> sights_;
  std::vector<Spot> news_;
  std::vector<Spot> others_;
};

}  // namespace takt::detail::explorer
