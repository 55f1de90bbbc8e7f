#include "guard/watch_ledger.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <tuple>
#include <utility>
#include <vector>

#include "guard/ledger.hpp"
#include "takt/world.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail::ledger {
namespace {

constexpr std::size_t kept_limit = std::size_t{64} << 20U;  // for freed blocks, and again for scraps
constexpr std::size_t sweep_from = std::size_t{8} << 20U;
constexpr std::size_t compared_per_snapshot = std::size_t{64} << 10U;
constexpr std::size_t large_block = std::size_t{64} << 10U;

constexpr std::string_view cure =
    " That memory does not rewind. Use takt::map, takt::set, takt::deque, takt::unordered_map, takt::vector, "
    "takt::string, takt::function or takt::unique_ptr in place of the standard one.";

std::uint64_t hash_of(std::span<const std::byte> bytes) noexcept {
  std::uint64_t hash = 0;
  const auto mix = [&](const std::byte* from, std::size_t size) {
    std::uint64_t word = 0;
    std::memcpy(&word, from, size);
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32U;
  };
  for (; bytes.size() >= 8; bytes = bytes.subspan(8)) mix(bytes.data(), 8);
  mix(bytes.data(), bytes.size());
  return hash;
}

// The outermost scope with a name, below the root: in a game of scenes, the scene.
std::string_view running_scene() {
  std::string_view name;
  for (const ScopeNode* scope = &current_node("The heap watch"); scope && scope->parent;
       scope = scope->parent)
    if (!name_of(*scope).empty()) name = name_of(*scope);
  return name;
}

}  // namespace

WatchLedger::~WatchLedger() {
  for (const Blocks* each : {&scraps_, &blocks_})
    for (const auto& [address, block] : *each)
      if (block.last_stamp != not_freed) free_block(block.memory, block.alignment);
}

template <class Visit>
void WatchLedger::follow_pointers(Bytes bytes, Blocks& blocks, Visit visit) {
  if (blocks.empty()) return;
  const std::uintptr_t lowest = blocks.begin()->first;
  const std::uintptr_t extent = blocks.rbegin()->first + blocks.rbegin()->second.size - lowest;
  for (std::uintptr_t word = 0; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    if (word - lowest >= extent) continue;
    auto& [address, block] = *std::prev(blocks.upper_bound(word));
    if (word - address < block.size) visit(block);
  }
}

std::string_view WatchLedger::keep_name(std::string_view name) {
  const auto known = names_.find(name);
  return known != names_.end() ? *known : *names_.emplace(name).first;
}

void WatchLedger::note(void* memory, std::size_t size, std::size_t alignment, const Running& taker) {
  young_.insert_or_assign(reinterpret_cast<std::uintptr_t>(memory),
                          Block{memory, size, alignment, taker, taker.runtime->state->scheduler.frame(),
                                keep_name(running_scene())});
}

// A scrap leaves its pointers behind in the arena. If the heap gave that address out again, they would seem
// to hold the new block. So it is kept until a snapshot has no pointer to it.
bool WatchLedger::retire(void* memory) noexcept {
  const auto address = reinterpret_cast<std::uintptr_t>(memory);
  if (auto young = young_.extract(address)) {
    if (scrap_bytes_ + young.mapped().cost() > kept_limit) return false;
    scrap_bytes_ += young.mapped().cost();
    young.mapped().last_stamp = stamp_;
    scraps_.insert(std::move(young));
    return true;
  }
  const auto found = blocks_.find(address);
  if (found == blocks_.end()) return false;
  if (std::exchange(found->second.last_stamp, stamp_) == not_freed) freed_bytes_ += found->second.cost();
  return true;
}

std::uint64_t WatchLedger::saved(const World& world, Bytes snapshot) {
  const Access access;
  ++stamp_;
  compare_some();
  while (!young_.empty()) {
    Block& block = blocks_.insert(young_.extract(young_.begin())).position->second;
    if (block.taker.runtime == &runtime_of(world)) block.task = keep_name(name_of(block.taker));
    block.first_stamp = block.same_since = stamp_;
    block.hash = hash_of(block.bytes());
  }
  if (scrap_bytes_ > std::clamp(4 * snapshot.size(), sweep_from, kept_limit / 2)) free_scraps(snapshot);
  if (freed_bytes_ > kept_limit) forget_oldest();
  return stamp_;
}

void WatchLedger::compare(Block& block, std::uint64_t next_stamp) const noexcept {
  const std::uint64_t hash = hash_of(block.bytes());
  if (std::exchange(block.hash, hash) != hash) block.same_since = next_stamp;
}

// A change is dated when it is found. Without this, a table that was filled in a scene's first frames would
// seem to have changed just before the first rewind.
void WatchLedger::compare_some() {
  credit_ += compared_per_snapshot;
  for (auto each = blocks_.lower_bound(next_to_compare_); each != blocks_.end(); ++each) {
    Block& block = each->second;
    const bool freed = block.last_stamp != not_freed;
    const std::size_t cost = freed ? sizeof(Block) : block.cost();
    next_to_compare_ = each->first;
    if (cost > credit_) return;
    credit_ -= cost;
    if (!freed) compare(block, stamp_);
  }
  next_to_compare_ = credit_ = 0;
}

void WatchLedger::free_scraps(Bytes snapshot) noexcept {
  ++search_;
  follow_pointers(snapshot, scraps_, [&](Block& block) { block.reached_in = search_; });
  std::erase_if(scraps_, [&](const auto& entry) {
    const Block& block = entry.second;
    if (block.reached_in == search_ && block.size < large_block) return false;
    scrap_bytes_ -= block.cost();
    free_block(block.memory, block.alignment);
    return true;
  });
}

// Any snapshot from before one of these was freed may point to it, and so is lost.
void WatchLedger::forget_oldest() {
  std::vector<std::pair<std::uint64_t, std::uintptr_t>> freed;
  for (const auto& [address, block] : blocks_)
    if (block.last_stamp != not_freed) freed.emplace_back(block.last_stamp, address);
  std::ranges::sort(freed);
  for (auto each = freed.begin(); freed_bytes_ > kept_limit / 2; ++each) {
    const Block block = blocks_.extract(each->second).mapped();
    freed_bytes_ -= block.cost();
    free_block(block.memory, block.alignment);
    forgotten_until_ = std::max(forgotten_until_, block.last_stamp);
    if (freed_bytes_ <= kept_limit / 2) forgotten_holder_ = holder_of(block);
  }
}

std::string WatchLedger::admit(Bytes snapshot, std::uint64_t stamp, bool played) {
  const Access access;
  if (played) ++rewind_;
  ++search_;
  std::vector<Block*> held;
  const auto reach = [&](Block& block) {
    const bool lived = block.first_stamp <= stamp && stamp <= block.last_stamp;
    if (lived && std::exchange(block.reached_in, search_) != search_) held.push_back(&block);
  };
  follow_pointers(snapshot, blocks_, reach);

  // The oldest, so that the report does not depend on addresses.
  const auto order = [](const Block* block) {
    return std::tuple{block->frame, block->taker.serial, block->size};
  };
  const Block* changed = nullptr;
  for (std::size_t i = 0; i < held.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    Block& block = *held[i];
    // Frames that run again may change a block too. Only plain, large data is read just once in a rewind.
    if (block.size >= large_block && block.hashed_in == rewind_ && !block.points_on) {
      if (block.same_since <= stamp) continue;
    } else {
      compare(block, stamp_ + 1);
      block.hashed_in = rewind_;
      block.points_on = false;
      follow_pointers(block.bytes(), blocks_, [&](Block& next) {
        block.points_on = true;
        if (block.same_since <= stamp) reach(next);
      });
    }
    if (block.same_since > stamp && (!changed || order(&block) < order(changed))) changed = &block;
  }
  if (changed) return holder_of(*changed) + ", which has changed since then." + std::string{cure};
  if (stamp != 0 && stamp <= forgotten_until_)
    return forgotten_holder_ + ", which has been freed since then." + std::string{cure};

  for (Block* block : held)
    if (std::exchange(block->last_stamp, not_freed) != not_freed) freed_bytes_ -= block->cost();
  return {};
}

std::string WatchLedger::holder_of(const Block& block) {
  std::string who = block.scope.empty() ? "" : "'" + std::string{block.scope} + "'";
  if (block.taker.serial != 0 && (who.empty() || block.task != block.scope)) {
    const std::source_location site = block.taker.spawned_at;
    who = (block.task.empty() ? "a task" : "task '" + std::string{block.task} + "'") +
          (who.empty() ? "" : " of " + who) + ", spawned at " + site.file_name() + ":" +
          std::to_string(site.line()) + ",";
  }
  if (who.empty()) who = "the shared state, or another object that make() or spawn() built,";
  return who + " holds ordinary heap memory from frame " + std::to_string(block.frame);
}

}  // namespace takt::detail::ledger
