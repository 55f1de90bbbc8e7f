#pragma once

#include <exception>

#include "exceptions.hpp"
#include "takt/replay.hpp"

namespace takt::detail {

/// Calls `write`. If that fails, it gives a `RecordingStopped`, to be thrown once the frame is done.
template <class Write>
std::exception_ptr try_recording(Write write) {
  std::exception_ptr error;
  attempt(write,
          [&] { error = std::make_exception_ptr(RecordingStopped{message_of(std::current_exception())}); });
  return error;
}

}  // namespace takt::detail
