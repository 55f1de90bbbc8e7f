#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "arena/arena.hpp"
#include "arena/pages.hpp"
#include "takt/detail/tasks/world_ref.hpp"

// The process's list of worlds. It holds no state of any game: it only lets a handle learn that its world is
// gone, and a container learn which arena it has come to lie in.

namespace takt::detail {

/// An arena has an entry in the bucket of each region that it touches. Entries are reused but never freed,
/// and the range is one word, so a reader needs no lock.
struct DirectoryEntry {
  static constexpr unsigned size_bits = 20;
  static constexpr unsigned region_bits = 28;

  std::atomic<std::uint64_t> range = 0;  // its start and its size in granules; 0 while the entry is free
  Runtime* runtime = nullptr;
  DirectoryEntry* next = nullptr;
};
extern constinit std::array<std::atomic<DirectoryEntry*>, 1024> directory;

/// The world whose arena holds the address, or null. It takes no lock.
inline Runtime* world_at(std::uintptr_t address) noexcept {
  constexpr unsigned size_bits = DirectoryEntry::size_bits;
  const DirectoryEntry* entry = directory[(address >> DirectoryEntry::region_bits) % directory.size()];
  for (; entry; entry = entry->next) {
    const std::uint64_t range = entry->range.load(std::memory_order_acquire);
    if ((address / pages::granule) - (range >> size_bits) < range % (1U << size_bits)) return entry->runtime;
  }
  return nullptr;
}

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
