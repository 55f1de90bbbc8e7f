#include "memory/directory.hpp"

#include <array>
#include <mutex>
#include <utility>

#include "arena/pages.hpp"

namespace takt::detail {
namespace {

// An arena has an entry in the bucket of each region that it touches. Entries are reused but never freed,
// and the range is one word, so a reader needs no lock.
struct Entry {
  std::atomic<std::uint64_t> range = 0;  // its start and its size in granules; 0 while the entry is free
  Runtime* runtime = nullptr;
  Entry* next = nullptr;
};

constexpr unsigned size_bits = 20;
constexpr unsigned region_bits = 28;
static_assert(Arena::largest / pages::granule < (1U << size_bits));

constinit std::array<std::atomic<Entry*>, 1024> buckets{};
constinit WorldSlot* free_slots = nullptr;
std::mutex directory_mutex;

Entry& free_entry_in(std::atomic<Entry*>& bucket) {
  for (Entry* entry = bucket; entry; entry = entry->next)
    if (entry->range == 0) return *entry;
  return *(bucket = new Entry{.next = bucket});
}

}  // namespace

Runtime* world_at(std::uintptr_t address) noexcept {
  const std::uint64_t granule = address / pages::granule;
  for (const Entry* entry = buckets[(address >> region_bits) % buckets.size()]; entry; entry = entry->next) {
    const std::uint64_t range = entry->range.load(std::memory_order_acquire);
    if (granule - (range >> size_bits) < range % (1U << size_bits)) return entry->runtime;
  }
  return nullptr;
}

Listing::Listing(Runtime& runtime, const Arena& arena) {
  const auto begin = reinterpret_cast<std::uintptr_t>(arena.base());
  const std::uintptr_t first = begin >> region_bits;
  std::vector<Entry*> entries(((begin + arena.reserved() - 1) >> region_bits) - first + 1);
  ranges_.reserve(entries.size());

  const std::scoped_lock lock{directory_mutex};
  for (std::size_t i = 0; i < entries.size(); ++i)
    entries[i] = &free_entry_in(buckets[(first + i) % buckets.size()]);
  slot_ = free_slots ? std::exchange(free_slots, free_slots->next_free) : new WorldSlot;
  slot_->runtime = &runtime;
  slot_->last_serial = slot_->first_serial;
  for (Entry* entry : entries) {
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
