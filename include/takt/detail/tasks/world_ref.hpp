#pragma once

#include <atomic>
#include <cstdint>

namespace takt::detail {

struct Runtime;

/// A world's place in the process. It is never freed: a later world takes it over, and goes on counting
/// serials where the last one stopped. So a serial below `first_serial` is of a world that is gone.
struct WorldSlot {
  std::atomic<std::uint64_t> first_serial = 1;
  std::uint64_t last_serial = 0;
  Runtime* runtime = nullptr;
  WorldSlot* next_free = nullptr;
};

/// A weak reference to a world, by a serial that the world has given out. It is a plain value, so it may lie
/// in any arena or none.
struct WorldRef {
  const WorldSlot* slot = nullptr;
  std::uint64_t serial = 0;

  /// Null once the world is gone.
  [[nodiscard]] Runtime* get() const noexcept {
    return slot && serial >= slot->first_serial.load(std::memory_order_relaxed) ? slot->runtime : nullptr;
  }
};

}  // namespace takt::detail
