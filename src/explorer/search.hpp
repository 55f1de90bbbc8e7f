#pragma once

#include "explorer/path.hpp"
#include "explorer/subject.hpp"
#include "takt/explorer/explore.hpp"

namespace takt::detail::explorer {

/// Searches on all threads, shortens what they find, and verifies it in fresh worlds. Paths and their lengths
/// count from the start of the search.
///
/// `with_fresh_state` is called last, once for each finding, while tracked outside state has its first
/// values.
Exploration<Path> run_search(const MakeSubject& make, const Repertoire& repertoire,
                             const ExploreOptions& options, const CrashHandler<Path>& on_crash,
                             const std::function<void(const Finding<Path>&)>& with_fresh_state = {});

}  // namespace takt::detail::explorer
