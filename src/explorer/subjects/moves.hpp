#pragma once

#include "explorer/path.hpp"
#include "takt/replay.hpp"

// Between the explorer's moves and a game's input.

namespace takt::detail::explorer {

/// What the input of `past` has left behind for good, such as a setting.
[[nodiscard]] Input lasting_input_of(const Replay& past);
[[nodiscard]] Input input_of(const Move& move, const Input& lasting);

[[nodiscard]] Replay replay_of(const Path& path, Replay past);
/// Of the frames after `frame`. What a move cannot say is left out.
[[nodiscard]] Path path_of(const Replay& replay, std::int64_t frame);

}  // namespace takt::detail::explorer
