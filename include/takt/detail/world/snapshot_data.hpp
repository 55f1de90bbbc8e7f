#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "takt/detail/arena/extent.hpp"
#include "takt/detail/tasks/world_ref.hpp"

namespace takt::detail {

struct HeldSet;

/// All of a snapshot but its bytes.
struct SnapshotLayout {
  WorldRef world;
  std::uint64_t number = 0;  // counts the world's snapshots from 1
  /// Where in the arena the first bytes belong. Those that follow are of state outside it.
  std::vector<ArenaExtent> extents;
  /// Keeps alive what the arena points to outside itself.
  std::shared_ptr<const HeldSet> held;
};

struct SnapshotData {
  SnapshotLayout layout;
  std::vector<std::byte> bytes;
};

}  // namespace takt::detail
