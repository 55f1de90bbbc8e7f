#pragma once

namespace takt {
class World;
}

namespace takt::detail {

/// For Takt's own tests, between steps: checks all of a world's lists, counts and free memory, and fails
/// with the first invariant that does not hold.
void validate(const World& world);

}  // namespace takt::detail
