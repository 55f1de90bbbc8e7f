#pragma once

#include "takt/host.hpp"

namespace takt::host {

/// `options` with every tool plugged in: the inspector on F1, oneTBB for `--threads`, the heap guard for
/// `--check`, and the check that refuses to rewind a world that holds heap memory.
///
/// Link the target takt::host_tools.
[[nodiscard]] Options with_tools(Options options = {});

}  // namespace takt::host
