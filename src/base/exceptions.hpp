#pragma once

#include <exception>
#include <source_location>
#include <string>
#include <utility>

#include "takt/error.hpp"
#include "takt/log.hpp"

// The places where a build without exceptions differs.

namespace takt::detail {

template <class Exception>
[[noreturn]] void raise(Exception exception) {
#ifdef __cpp_exceptions
  throw Exception(std::move(exception));
#else
  fatal(exception.what());
#endif
}

/// Calls `fn`, and if it throws calls `handler` inside the catch block.
template <class Fn, class Handler>
// NOLINTNEXTLINE(bugprone-exception-escape): a handler must not throw
[[gnu::always_inline]] inline void attempt(Fn fn, [[maybe_unused]] Handler handler) noexcept {
#ifdef __cpp_exceptions
  try {
    fn();
  } catch (...) {
    handler();
  }
#else
  fn();
#endif
}

inline std::string message_of([[maybe_unused]] const std::exception_ptr& exception) {
#ifdef __cpp_exceptions
  try {
    std::rethrow_exception(exception);
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {  // NOLINT(bugprone-empty-catch): described below
  }
#endif
  return "an exception that is not a std::exception";
}

/// Only an `Error` knows. For any other exception the line is 0.
inline std::source_location origin_of([[maybe_unused]] const std::exception_ptr& exception) {
#ifdef __cpp_exceptions
  try {
    std::rethrow_exception(exception);
  } catch (const Error& error) {
    return error.where();
  } catch (...) {  // NOLINT(bugprone-empty-catch): answered below
  }
#endif
  return {};
}

/// For a destructor, which has nobody to throw to.
inline void log_current_exception() { log_error("takt: " + message_of(std::current_exception())); }

}  // namespace takt::detail
