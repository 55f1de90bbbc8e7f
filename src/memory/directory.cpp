#include "memory/directory.hpp"

#include <mutex>
#include <utility>

namespace takt::detail {

constinit std::array<std::atomic<DirectoryEntry*>, 1024> directory{};

namespace {

constexpr unsigned size_bits = DirectoryEntry::size_bits;
constexpr unsigned region_bits = DirectoryEntry::region_bits;
static_assert(Arena::largest / pages::granule < (1U << size_bits));

constinit WorldSlot* free_slots = nullptr;
std::mutex directory_mutex;

DirectoryEntry& free_entry_in(std::atomic<DirectoryEntry*>& bucket) {
  for (DirectoryEntry* entry = bucket; entry; entry = entry->next)
    if (entry->range == 0) return *entry;
  return *(bucket = new DirectoryEntry{.next = bucket});
}

}  // namespace

Listing::Listing(Runtime& runtime, const Arena& arena) {
  const auto begin = reinterpret_cast<std::uintptr_t>(arena.base());
  const std::uintptr_t first = begin >> region_bits;
  std::vector<DirectoryEntry*> entries(((begin + arena.reserved() - 1) >> region_bits) - first + 1);
  ranges_.reserve(entries.size());

  const std::scoped_lock lock{directory_mutex};
  for (std::size_t i = 0; i < entries.size(); ++i)
    entries[i] = &free_entry_in(directory[(first + i) % directory.size()]);
  slot_ = free_slots ? std::exchange(free_slots, free_slots->next_free) : new WorldSlot;
  slot_->runtime = &runtime;
  slot_->last_serial = slot_->first_serial;
  for (DirectoryEntry* entry : entries) {
    entry->runtime = &runtime;
    entry->range = (std::uint64_t{begin / pages::granule} << size_bits) | (arena.reserved() / pages::granule);
    ranges_.push_back(&entry->range);
  }
}

Listing::~Listing() {
  close();
  const std::scoped_lock lock{directory_mutex};
  for (std::atomic<std::uint64_t>* range : ranges_) *range = 0;
  slot_->next_free = std::exchange(free_slots, slot_);
}

}  // namespace takt::detail
