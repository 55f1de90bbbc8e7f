#pragma once

#include "tasks/runtime.hpp"

namespace takt::detail {

/// Runs the phases of one frame. Tasks that failed are left in `Runtime::failures`.
void run_frame(Runtime& runtime) noexcept;

}  // namespace takt::detail
