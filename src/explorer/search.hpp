#pragma once

#include <functional>
#include <optional>

#include "explorer/path.hpp"
#include "explorer/subject.hpp"
#include "takt/explorer/explore.hpp"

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
