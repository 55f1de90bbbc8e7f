#pragma once

#include "tasks/runtime.hpp"

namespace takt::detail {

/// Whether the caller is the world's own code: a task, a parallel system, or a constructor or destructor that
/// Takt runs.
inline bool is_entered(const Runtime& runtime) noexcept {
  if (runtime.frozen) return true;
  for (const Context* context = current_context; context; context = context->outer)
    if (context->runtime == &runtime) return true;
  return false;
}

}  // namespace takt::detail
