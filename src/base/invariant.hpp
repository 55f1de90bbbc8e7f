#pragma once

#include <string>

#include "takt/error.hpp"

// Cheap invariants are asserted where they hold, in debug builds. The costly ones are each part's `validate`,
// which tests call in any build.

namespace takt::detail {

inline void expect(bool holds, const char* invariant) {
  if (holds) return;
  std::string message = "The world is corrupt. This should hold, and does not: ";
  fail(message.append(invariant).append("."));
}

}  // namespace takt::detail
