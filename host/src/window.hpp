#pragma once

#include "command_line.hpp"
#include "playback.hpp"

namespace takt::host {

/// Plays in real time, until the playback is over or the window is closed.
void play_in_window(Playback& playback, const Flags& flags, const Options& options);

}  // namespace takt::host
