#pragma once

#include <functional>

#include "command_line.hpp"
#include "play.hpp"

namespace takt::host {

/// Opens a window, and gives the function that plays in it: each call runs the frames that are due and draws
/// one picture. It gives false once the play is over or the window is closed. The arguments must outlive it.
[[nodiscard]] std::function<bool()> play_in_window(Play& play, const Flags& flags, const Options& options);

}  // namespace takt::host
