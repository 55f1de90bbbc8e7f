#include "tasks/failure_log.hpp"

#include "exceptions.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

// An exception cannot be looked into or copied. But a container in it lies outside the arena, and so has a
// loan. Only a snapshot from before that loan could harm it.
std::exception_ptr safe_to_keep(const Runtime& runtime, const std::exception_ptr& exception) {
  const Loans& loans = runtime.loans;
  if (loans.snapshots() == 0 || !loans.lent_since(loans.snapshots())) return exception;
  return std::make_exception_ptr(Error{message_of(exception), origin_of(exception)});
}

Failure failure_of(const Runtime& runtime, const std::exception_ptr& exception, std::string task,
                   const std::source_location& spawned_at) {
  return {.message = message_of(exception),
          .frame = runtime.state->scheduler.frame(),
          .task = std::move(task),
          .spawned_at = spawned_at,
          .awaits = {},
          .exception = safe_to_keep(runtime, exception),
          .thrown_at = origin_of(exception)};
}

}  // namespace takt::detail
