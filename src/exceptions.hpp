#pragma once

#include <exception>
#include <utility>

#include "takt/error.hpp"

// The two places where a build without exceptions differs.

namespace takt::detail {

template <class Exception>
[[noreturn]] void raise(Exception exception) {
#ifdef __cpp_exceptions
  throw std::move(exception);
#else
  fatal(exception.what());
#endif
}

/// Calls `fn`, and if it throws calls `handler` inside the catch block.
template <class Fn, class Handler>
void attempt(Fn fn, [[maybe_unused]] Handler handler) noexcept {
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

}  // namespace takt::detail
