#pragma once

// The two halves of `World::step`, for a layer that has work of its own between them.

namespace takt {
class Fault;
class World;
}  // namespace takt

namespace takt::detail {

/// Runs one frame, and leaves its failures in `Runtime::failures`.
void run_step(World& world);

/// Reports the failures so far, if any, as one `Fault`.
void report_failures(World& world);

/// Gives the fault to the world's handler or, with none, throws it.
void report(World& world, const Fault& fault);

}  // namespace takt::detail
