#pragma once

#include "takt/events.hpp"

namespace takt {

/// How logic reaches a device without calling it. Tasks `emit` plain values, and after each step the loop
/// reads that frame's with a range-for. Keep it in the root scope, which is never paused.
template <class T>
using Outbox = Events<T>;

}  // namespace takt
