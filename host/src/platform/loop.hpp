#pragma once

#include <functional>
#include <optional>

namespace takt::host {

/// Calls `tick` for each picture until it gives a status, and gives that. `tick` owns all that it needs, and
/// does not throw.
int loop(std::function<std::optional<int>()> tick);

}  // namespace takt::host
