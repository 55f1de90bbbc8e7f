#pragma once

#include <cstdint>
#include <exception>
#include <source_location>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace takt {

/// Misuse or bad input. The text names the cause and the cure.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, std::source_location where = std::source_location::current());

  /// The line that constructed it, which a `Fault` reports. Throw an `Error` from your own tasks, and their
  /// faults will report the line too.
  [[nodiscard]] const std::source_location& where() const noexcept { return where_; }

 private:
  std::source_location where_;
};

/// One cause of a `Fault`: a task that threw, a scene's hook that threw, or a broken `always` condition.
struct Failure {
  std::string message;
  std::int64_t frame = 0;  ///< `World::frame()` at the time
  std::string task;        ///< `TaskOptions::name`, or else the name of the function
  std::source_location spawned_at;
  /// The coroutines that the exception left, innermost first, each at its latest `co_await`.
  std::vector<std::source_location> awaits;
  /// Null if Takt itself stopped the task. An exception that holds a Takt container would dangle after a
  /// restore, so once a world has taken a snapshot, such an exception is replaced by an `Error` with its
  /// text.
  std::exception_ptr exception;
  /// The line that made the `Error`, or that declared the condition. For other exceptions its `line()` is 0.
  std::source_location thrown_at{};
  /// True for a condition of `takt::always`. Then `task` is its name, and `spawned_at` its declaration.
  bool is_condition = false;
};

/// All tasks that failed in one frame. `what()` is the whole report.
class Fault : public Error {
 public:
  explicit Fault(std::vector<Failure> failures);
  [[nodiscard]] const std::vector<Failure>& failures() const noexcept { return failures_; }

 private:
  std::vector<Failure> failures_;
};

/// For builds without exceptions: `handler` gets the text of what would have been thrown, and the process
/// then aborts. There is one handler for the whole process. The default writes to the log.
void set_fatal_handler(void (*handler)(std::string_view message)) noexcept;

namespace detail {

/// Throws an `Error`, or calls the fatal handler if there are no exceptions.
[[noreturn]] void fail(std::string_view message,
                       std::source_location where = std::source_location::current());
[[noreturn]] void fatal(std::string_view message) noexcept;

template <class...>
inline constexpr bool never = false;

}  // namespace detail
}  // namespace takt
