#pragma once

#include <string>

#include "tasks/runtime.hpp"

namespace takt::detail {

/// Gives `context.task` its turn. With `resumed`, its coroutine has just run and the turn goes on from there.
void take_turn(Context& context, bool resumed) noexcept;

/// Call in a catch block: sends the exception on to the coroutine that waits.
void note_exception(Turn& turn) noexcept;

}  // namespace takt::detail
