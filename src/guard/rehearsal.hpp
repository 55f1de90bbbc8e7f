#pragma once

#include <string>

namespace takt::detail {

struct Runtime;

/// Destroys the world in a copy of the process, to learn what it really owns. Describes a block of logic's
/// that survives, or an ordinary one that does not. If there is none, or no copy can be made, the text is
/// empty.
std::string rehearse_end(Runtime& runtime);

/// What to do about ordinary memory in a world.
inline constexpr const char* cure_for_ordinary_memory =
    "It was put into the world from outside, or while a takt::Outside lived, so it does not rewind. Fill the "
    "world's containers in a task, in make() or in Game::start, or pass them to make() or spawn() by value. "
    "If it is a log or a cache outside the world, put `const takt::Outside outside;` before all code that "
    "changes it.";

}  // namespace takt::detail
