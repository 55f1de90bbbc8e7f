#pragma once

#include <cstddef>
#include <vector>

#include "takt/task_handle.hpp"

namespace takt {

/// A copy of a world between two frames. It fits only that world, in that process: it is no save file.
class Snapshot {
 public:
  /// In bytes. A default snapshot is empty, and is filled by `World::snapshot(reused)`.
  [[nodiscard]] std::size_t size() const noexcept { return bytes_.size(); }

  /// The bytes that it holds on to. Filling it again allocates only if the world has outgrown them.
  [[nodiscard]] std::size_t capacity() const noexcept { return bytes_.capacity(); }

 private:
  friend class World;

  detail::WorldRef world_;
  std::vector<std::byte> bytes_;  // the arena, then the size and bytes of each tracked thing
  std::size_t arena_size_ = 0;
};

}  // namespace takt
