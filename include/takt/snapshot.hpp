#pragma once

#include <cstddef>

#include "takt/detail/world/snapshot_data.hpp"
#include "takt/task_handle.hpp"

namespace takt {

/// A copy of a world between two frames. It can be restored only into that world, in that process, so it
/// cannot serve as a save file.
class Snapshot {
 public:
  /// In bytes. A default snapshot is empty, and is filled by `World::snapshot(reused)`.
  [[nodiscard]] std::size_t size() const noexcept { return data_.bytes.size(); }

  /// The bytes that it has allocated. Filling it again allocates only if the world has outgrown them.
  [[nodiscard]] std::size_t capacity() const noexcept { return data_.bytes.capacity(); }

 private:
  friend class World;
  friend detail::SnapshotData& data_of(Snapshot& snapshot) noexcept { return snapshot.data_; }

  detail::SnapshotData data_;
};

}  // namespace takt
