#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "arena/arena.hpp"
#include "takt/detail/world_ref.hpp"

// The process's list of worlds. It holds no state of any game: it only lets a handle learn that its world is
// gone, and a container learn which arena it has come to lie in.

namespace takt::detail {

/// The world whose arena holds the address, or null. It takes no lock.
Runtime* world_at(std::uintptr_t address) noexcept;

/// A world's entry, for as long as its arena lives.
class Listing {
 public:
  Listing(Runtime& runtime, const Arena& arena);
  Listing(const Listing&) = delete;
  Listing& operator=(const Listing&) = delete;
  ~Listing();

  /// Serials never rewind, so no two tasks or scopes of any timeline share one.
  [[nodiscard]] std::uint64_t next_serial() const noexcept { return ++slot_->last_serial; }
  [[nodiscard]] WorldRef ref(std::uint64_t serial) const noexcept { return {slot_, serial}; }
  [[nodiscard]] WorldRef ref() const noexcept { return ref(slot_->first_serial); }

  /// From now on, references say that the world is gone.
  void close() const noexcept { slot_->first_serial = next_serial() + 1; }

 private:
  WorldSlot* slot_;
  std::vector<std::atomic<std::uint64_t>*> ranges_;
};

}  // namespace takt::detail
