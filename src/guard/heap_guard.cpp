#include "takt/heap_guard.hpp"

#include <cstdint>
#include <iterator>
#include <map>
#include <mutex>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "guard/ledger.hpp"
#include "guard/watch_ledger.hpp"
#include "takt/detail/heap_watch.hpp"
#include "tasks/runtime.hpp"
#include "world/snapshot_veto.hpp"

namespace takt {
namespace detail::ledger {
namespace {

// A destroyed container leaves its pointers behind in the arena. If the heap gave that address out again,
// they would seem to hold the new block. So a freed block is kept until a search finds no pointer to it, or
// until all such blocks together pass this size.
constexpr std::size_t retired_limit = std::size_t{64} << 20U;

struct Block {
  void* memory;
  std::size_t size;
  std::size_t alignment;
  Running taker;
  std::int64_t frame;
  bool retired = false;
  bool pointed_to = false;

  [[nodiscard]] std::size_t cost() const noexcept { return size + sizeof(Block); }
};

struct Ledger {
  template <class Predicate>
  void free_retired_if(Predicate predicate) noexcept {
    std::erase_if(blocks, [&](const auto& entry) {
      const Block& block = entry.second;
      if (!block.retired || !predicate(block)) return false;
      retired_bytes -= block.cost();
      free_block(block.memory, block.alignment);
      return true;
    });
  }

  void free_retired() noexcept {
    free_retired_if([](const Block& /*block*/) { return true; });
  }

  // It searches a copy, as a sanitizer forbids reading the arena's free blocks.
  void mark_blocks_pointed_to(const Arena& arena) {
    image.resize(arena.used() / sizeof(std::uintptr_t));
    arena.save(reinterpret_cast<std::byte*>(image.data()), extents);
    for (auto& [address, block] : blocks) block.pointed_to = false;

    const std::uintptr_t lowest = blocks.begin()->first;
    const std::uintptr_t extent = blocks.rbegin()->first + blocks.rbegin()->second.size - lowest;
    for (const std::uintptr_t word : image) {
      if (word - lowest >= extent) continue;
      auto& [address, block] = *std::prev(blocks.upper_bound(word));
      if (word - address < block.size) block.pointed_to = true;
    }
  }

  int guards = 0;
  std::map<std::uintptr_t, Block> blocks;
  std::size_t retired_bytes = 0;
  std::vector<std::uintptr_t> image;
  std::vector<ArenaExtent> extents;
};

std::mutex mutex;
constinit Ledger* entries = nullptr;  // null while no guard lives
constinit WatchLedger* watched = nullptr;
constinit thread_local bool busy = false;

std::string describe(const Block& block) {
  const Running& taker = block.taker;
  const std::string what = std::to_string(block.size) + " bytes of ordinary heap memory";
  const std::string when = " in frame " + std::to_string(block.frame);
  if (taker.serial == 0)
    return "an object or argument that make() or spawn() built" + when + " holds " + what;

  const std::string site =
      std::string{taker.spawned_at.file_name()} + ":" + std::to_string(taker.spawned_at.line());
  if (!is_alive(taker))
    return "a task spawned at " + site + " has ended, and left the world " + what + ", taken" + when;
  return "task '" + name_of(taker) + "', spawned at " + site + ", holds " + what + ", taken" + when;
}

std::string find_holder(const Runtime& runtime) {
  const Access access;
  if (!entries || entries->blocks.empty()) return {};
  entries->mark_blocks_pointed_to(runtime.arena);
  entries->free_retired_if(
      [&](const Block& block) { return block.taker.runtime == &runtime && !block.pointed_to; });

  // The oldest task's, so that the report does not depend on addresses.
  const auto order = [](const Block& block) {
    return std::tuple{block.taker.serial, block.frame, block.size};
  };
  const Block* first = nullptr;
  for (const auto& [address, block] : entries->blocks) {
    if (block.retired || !block.pointed_to || block.taker.runtime != &runtime) continue;
    if (!first || order(block) < order(*first)) first = &block;
  }
  return first ? describe(*first) : std::string{};
}

void refuse_if_held(const Runtime& runtime) {
  const std::string holder = find_holder(runtime);
  if (holder.empty()) return;
  fail("snapshot() is refused: " + holder +
       ". That memory does not rewind. Use takt::vector, takt::string or make<T>(), or free it before the "
       "next co_await.");
}

}  // namespace

Access::Access() noexcept {
  mutex.lock();
  busy = true;
}

Access::~Access() {
  busy = false;
  mutex.unlock();
}

void note(void* block, std::size_t size, std::size_t alignment) {
  if (busy) return;
  const Running taker = running();
  if (!taker.runtime || !taker.runtime->state) return;
  const Access access;
  if (!entries && watched) watched->note(block, size, alignment, taker);
  if (!entries) return;
  entries->blocks.insert_or_assign(
      reinterpret_cast<std::uintptr_t>(block),
      Block{block, size, alignment, taker, taker.runtime->state->scheduler.frame()});
}

bool retire(void* block) noexcept {
  if (busy) return false;
  const Access access;
  if (watched && watched->retire(block)) return true;
  if (!entries) return false;
  const auto found = entries->blocks.find(reinterpret_cast<std::uintptr_t>(block));
  if (found == entries->blocks.end()) return false;
  if (std::exchange(found->second.retired, true))
    fatal(
        "Heap memory that a world's code took has been freed twice. If a restore brought its owner back, use "
        "a Takt container.");
  entries->retired_bytes += found->second.cost();
  if (entries->retired_bytes > retired_limit) entries->free_retired();
  return true;
}

}  // namespace detail::ledger

detail::HeapWatch::HeapWatch() {
  using namespace ledger;
  const Access access;
  if (!watched) watched = new WatchLedger;
  ++watched->users;
  in_use = true;
  set_restore_guard(watched);
}

detail::HeapWatch::~HeapWatch() {
  using namespace ledger;
  const Access access;
  if (--watched->users > 0) return;
  in_use = entries != nullptr;
  set_restore_guard(nullptr);
  delete std::exchange(watched, nullptr);
}

HeapGuard::HeapGuard() {
  using namespace detail::ledger;
  const Access access;
  if (!entries) entries = new Ledger;
  ++entries->guards;
  in_use = true;
  detail::set_snapshot_veto(refuse_if_held);
}

HeapGuard::~HeapGuard() {
  using namespace detail::ledger;
  const Access access;
  if (--entries->guards > 0) return;
  in_use = watched != nullptr;
  detail::set_snapshot_veto(nullptr);
  entries->free_retired();
  delete std::exchange(entries, nullptr);
}

}  // namespace takt
