#pragma once

#include "takt/events.hpp"

namespace takt {

/// Carries effects, such as a trophy, out of the world, so that logic never calls a device or service itself.
/// Tasks `emit` plain values, and after each step your loop reads them with a range-for. Keep it in the root
/// scope, which is never paused. Read one in the scenes' shared state with `Simulation::drain`.
template <class T>
using Outbox = Events<T>;

}  // namespace takt
