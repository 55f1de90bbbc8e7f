// A function-local static outlasts every restore, so what its first use allocates is not the world's.
// Compilers put these calls around that use, and the linker's --wrap sends them here.

#include "tasks/runtime.hpp"

namespace takt::detail {

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names
extern "C" {

int __real___cxa_guard_acquire(void* guard);
void __real___cxa_guard_release(void* guard);
void __real___cxa_guard_abort(void* guard);

int __wrap___cxa_guard_acquire(void* guard) {
  if (current_context) ++current_context->outside;
  const int is_first_use = __real___cxa_guard_acquire(guard);
  if (!is_first_use && current_context) --current_context->outside;
  return is_first_use;
}

void __wrap___cxa_guard_release(void* guard) {
  __real___cxa_guard_release(guard);
  if (current_context) --current_context->outside;
}

void __wrap___cxa_guard_abort(void* guard) {
  __real___cxa_guard_abort(guard);
  if (current_context) --current_context->outside;
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace takt::detail
