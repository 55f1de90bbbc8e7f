#pragma once

#include <exception>
#include <source_location>
#include <string>
#include <vector>

#include "takt/detail/tasks/running.hpp"
#include "takt/error.hpp"

namespace takt::detail {

/// The exception or, if it may hold memory that a restore would take back, an `Error` with its text.
std::exception_ptr safe_to_keep(const Runtime& runtime, const std::exception_ptr& exception);

/// A failure in the present frame. Nothing in it points into the arena. Call it under `Bookkeeping`.
Failure failure_of(const Runtime& runtime, const std::exception_ptr& exception, std::string task,
                   const std::source_location& spawned_at);

/// The failures that the next `Fault` will list.
class FailureLog {
 public:
  void add(const Failure& failure) {
    const Bookkeeping bookkeeping;
    failures_.push_back(failure);  // a copy, as logic may have made its texts
  }

  [[nodiscard]] bool empty() const noexcept { return failures_.empty(); }
  /// Between steps. Nothing in the fault has memory that a restore would take back.
  [[nodiscard]] Fault take_fault(Runtime& runtime);

 private:
  std::vector<Failure> failures_;
};

}  // namespace takt::detail
