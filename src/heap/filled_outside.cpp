#include "heap/filled_outside.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <vector>

#include "heap/words.hpp"
#include "takt/detail/memory/incoming.hpp"
#include "takt/detail/tasks/actor_core.hpp"
#include "takt/outside.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

constexpr std::uintptr_t word_bytes = sizeof(std::uintptr_t);

/// A word of the world's that points to an ordinary block. The layouts are libstdc++'s. That of a vector is
/// libc++'s too.
struct Pointer {
  [[nodiscard]] bool is_a_containers() const noexcept {
    return is_a_vectors() || is_a_strings() || is_a_deques() || is_a_lists() || is_a_trees() ||
           is_a_hash_tables();
  }

  [[nodiscard]] bool is_a_vectors() const noexcept { return after(1) - to <= size && after(2) - to == size; }
  [[nodiscard]] bool is_a_strings() const noexcept { return after(1) < size && after(2) + 1 == size; }
  // An iterator has the start and the end of its block, and the place of that block in the deque's index.
  [[nodiscard]] bool is_a_deques() const noexcept {
    return after(1) - to == size && points_to_block(after(2));
  }
  // The last node points to the list, and to the node before it.
  [[nodiscard]] bool is_a_lists() const noexcept {
    return size > 2 * word_bytes && in_block(0) + word_bytes == address() && points_to_block(in_block(1));
  }
  // A node starts with its colour, and then has its parent, whose child this word is.
  [[nodiscard]] bool is_a_trees() const noexcept {
    return size > 4 * word_bytes && static_cast<std::uint32_t>(in_block(0)) <= 1 &&
           address() - in_block(1) - word_bytes < 3 * word_bytes;
  }
  // One bucket points back to the table's first link.
  [[nodiscard]] bool is_a_hash_tables() const noexcept {
    if (after(1) != size / word_bytes) return false;
    for (std::size_t bucket = 0; bucket < after(1); ++bucket)
      if (in_block(bucket) == address() + (2 * word_bytes)) return true;
    return false;
  }

  [[nodiscard]] std::uintptr_t address() const noexcept {
    return reinterpret_cast<std::uintptr_t>(from.data());
  }
  [[nodiscard]] std::uintptr_t after(std::size_t words) const noexcept {
    return from.size() < (words + 1) * word_bytes ? UINTPTR_MAX : word_at(&from[words * word_bytes]);
  }
  [[nodiscard]] std::uintptr_t in_block(std::size_t word) const noexcept {
    return read(to + (word * word_bytes));
  }
  [[nodiscard]] bool points_to_block(std::uintptr_t place) const noexcept {
    const bool can_be_read =
        place - reinterpret_cast<std::uintptr_t>(arena.base()) <= arena.top() - word_bytes ||
        RecentBlocks::of_this_thread().at(place).size >= word_bytes;
    return can_be_read && read(place) == to;
  }
  static std::uintptr_t read(std::uintptr_t place) noexcept {
    return word_at(
        reinterpret_cast<const std::byte*>(place));  // NOLINT(performance-no-int-to-ptr): it is in use
  }

  const Arena& arena;
  std::span<const std::byte> from;  // this word, and the rest of its object
  std::uintptr_t to;
  std::size_t size;
};

class Search final : public ExposedSearch {
 public:
  explicit Search(Runtime& runtime) : runtime_(runtime), heap_(runtime.heap) {
    const std::byte* const top = runtime.arena.base() + runtime.arena.top();
    for (const auto& [start, object] : heap_.exposed)
      if (start + object.size <= top) look_at(object.label, {start, object.size});
    look_into_pools_of(*runtime.root);
    for_each_block(runtime.arena, runtime.state->heap, [&](HeapBlock& block) {
      if (block.kind == HeapBlock::Kind::of_new && holder.empty() &&
          has_container({block.bytes(), block.size}))
        holder = "memory that " + taker_of(runtime, block) + " allocated";
    });
  }

  void look_at(const char* label, std::span<const std::byte> object) override {
    if (has_container(object)) holder = "a " + text_of_label(label);
  }

  std::string holder;  ///< of a container that has ordinary memory

 private:
  void look_into_pools_of(const Owner& scope) {
    for (std::vector scopes{&scope}; !scopes.empty();) {
      const List<Owner>& held = scopes.back()->held();
      scopes.pop_back();
      for (const Owner& each : held) {
        if (each.kind() == Owner::Kind::scope) scopes.push_back(&each);
        if (each.kind() != Owner::Kind::pool || !is_exposed(each)) continue;
        if (const auto& pool = static_cast<const PoolOwner&>(each); pool.show_objects)
          pool.show_objects(pool.pool, *this);
      }
    }
  }

  [[nodiscard]] bool is_exposed(const Owner& pool) const noexcept {
    const std::byte* const place = memory_of(pool).data();
    const auto after = heap_.exposed.upper_bound(place);
    if (after == heap_.exposed.begin()) return false;
    const auto& [start, object] = *std::prev(after);
    return place < start + object.size;
  }

  // It notes the other pointers to ordinary blocks on its way.
  bool has_container(std::span<const std::byte> bytes) {
    for (; bytes.size() >= word_bytes; bytes = bytes.subspan(word_bytes)) {
      const RecentBlocks::Block to = recent_.at(word_at(bytes.data()));
      if (to.size == 0) continue;
      if (Pointer{runtime_.arena, bytes, to.address, to.size}.is_a_containers()) return true;
      heap_.pointees.try_emplace(to.address,
                                 WorldHeap::Pointee{bytes.data(), to.serial, runtime_.loans.snapshots()});
    }
    return false;
  }

  Runtime& runtime_;
  WorldHeap& heap_;
  const RecentBlocks& recent_ = RecentBlocks::of_this_thread();
};

bool is_another_block_now(std::uintptr_t address, const WorldHeap::Pointee& pointee) noexcept {
  const RecentBlocks::Block now = RecentBlocks::of_this_thread().at(address);
  return now.size > 0 && now.serial != pointee.serial;
}

void forget_former_pointees(Runtime& runtime) {
  const std::byte* const top = runtime.arena.base() + runtime.arena.top();
  std::erase_if(runtime.heap.pointees, [&](const auto& entry) {
    const auto& [address, pointee] = entry;
    return pointee.from >= top || word_at(pointee.from) != address || is_another_block_now(address, pointee);
  });
}

}  // namespace

void note_exposed(ScopeNode& scope, const char* label, std::span<const std::byte> object) {
  if (!comes_from_outside(scope)) return;
  const Bookkeeping bookkeeping;
  scope.runtime->heap.exposed[object.data()] = {label, object.size()};
}

std::string find_filled_outside(Runtime& runtime) {
  WorldHeap& heap = runtime.heap;
  if (heap.exposed.empty()) return {};
  const RecentBlocks& recent = RecentBlocks::of_this_thread();
  if (heap.clean_at == recent.added()) return {};

  const Outside outside;  // or the search's own blocks would push out the recent ones
  forget_former_pointees(runtime);
  const std::string holder = Search{runtime}.holder;
  if (holder.empty()) {
    heap.clean_at = recent.added();
    return {};
  }
  return "code outside the world has filled a standard container in " + holder +
         ", and that memory does not rewind. Hand the data to a task through a takt::Queue or a signal, pass "
         "it to make(), or use a takt::vector, takt::string or takt::map there. If it never changes again, "
         "fill it under `const takt::Outside outside;`.";
}

void note_freed_by_logic(const Context& logic, std::uintptr_t block) noexcept {
  Runtime& runtime = *logic.runtime;
  const auto entry = runtime.heap.pointees.extract(block);
  if (!entry || is_another_block_now(block, entry.mapped())) return;
  const std::uint64_t first = entry.mapped().snapshots_before + 1;
  const std::uint64_t last = runtime.loans.snapshots();
  if (first > last) return;

  HeapBlock signature{};
  sign(signature, logic);
  WorldHeap::Dangling& dangling = runtime.heap.dangling;
  dangling = {std::min(first, dangling.first), last, taker_of(runtime, signature)};
}

std::string find_dangling(const Runtime& runtime, std::uint64_t snapshot) {
  const WorldHeap::Dangling& dangling = runtime.heap.dangling;
  if (snapshot < dangling.first || snapshot > dangling.last) return {};
  return dangling.freer +
         " has freed ordinary heap memory that the snapshot still points to. Most likely, code outside the "
         "world has set a smart pointer or a std::function in it. Set that in a task, or in a constructor "
         "that make() runs.";
}

}  // namespace takt::detail
