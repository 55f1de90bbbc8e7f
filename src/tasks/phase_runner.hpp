#pragma once

#include "tasks/runtime.hpp"

namespace takt::detail {

/// Gives each ready task of the queue one turn, in order, and then those that were spawned meanwhile.
/// `context` is the innermost one, and has no task.
void run_phase(Context& context, RunQueue& queue) noexcept;

}  // namespace takt::detail
