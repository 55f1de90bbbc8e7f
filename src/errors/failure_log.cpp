#include "errors/failure_log.hpp"

#include <stdexcept>
#include <typeinfo>

#include "base/exceptions.hpp"
#include "heap/escapes.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

// The exception made anew, if it is just one of the types. Their texts are then in the ordinary heap.
template <class... Standard>
std::exception_ptr remade([[maybe_unused]] const std::exception_ptr& exception) {
  std::exception_ptr copy;
#if defined(__cpp_exceptions) && defined(__cpp_rtti)
  try {
    std::rethrow_exception(exception);
  } catch (const std::exception& error) {
    ((typeid(error) == typeid(Standard) ? void(copy = std::make_exception_ptr(Standard{error.what()}))
                                        : void()),
     ...);
    if (typeid(error) == typeid(Error))
      copy = std::make_exception_ptr(Error{error.what(), origin_of(exception)});
    if (typeid(error) == typeid(Fault)) {
      std::vector<Failure> inner = static_cast<const Fault&>(error).failures();
      for (Failure& failure : inner)
        if (auto each = failure.exception ? remade<Standard...>(failure.exception) : nullptr)
          failure.exception = each;
      copy = std::make_exception_ptr(Fault{std::move(inner)});
    }
  } catch (...) {  // NOLINT(bugprone-empty-catch): it is none of them
  }
#endif
  return copy;
}

}  // namespace

// Any other exception cannot be copied. Where one may be in the way of a restore, only its text is kept.
Fault FailureLog::take_fault(Runtime& runtime) {
  const Bookkeeping bookkeeping;
  std::vector<Failure*> others;
  for (Failure& failure : failures_) {
    if (!failure.exception || runtime.heap.mode() != WorldHeap::Mode::rewinds) continue;
    const std::exception_ptr copy =
        remade<std::runtime_error, std::range_error, std::overflow_error, std::underflow_error,
               std::logic_error, std::invalid_argument, std::domain_error, std::length_error,
               std::out_of_range>(failure.exception);
    if (copy) failure.exception = copy;
    if (!copy) others.push_back(&failure);
  }
  if (!others.empty() && runtime.loans.snapshots() > 0 && find_escape(runtime)) {
    for (Failure* failure : others)
      failure->exception = std::make_exception_ptr(Error{message_of(failure->exception), failure->thrown_at});
  }
  return Fault{std::exchange(failures_, {})};
}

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
