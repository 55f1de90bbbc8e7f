#pragma once

#include <string>

#include "takt/bindings.hpp"
#include "takt/replay.hpp"

namespace takt {

/// The text of a `Script` that gives the replay's input, and ends in its last frame. If the replay has
/// something that a script cannot say, that is an `Error` which names the frame.
[[nodiscard]] std::string to_script(const Replay& replay, const Bindings& bindings);

}  // namespace takt
