#include "heap/filled_outside.hpp"

#include <span>

#include "heap/words.hpp"
#include "takt/detail/memory/incoming.hpp"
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
        RecentBlocks::of_this_thread().size_at(place) >= word_bytes;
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

bool has_ordinary_container(const Arena& arena, std::span<const std::byte> bytes) noexcept {
  const RecentBlocks& recent = RecentBlocks::of_this_thread();
  for (; bytes.size() >= word_bytes; bytes = bytes.subspan(word_bytes)) {
    const std::uintptr_t word = word_at(bytes.data());
    const std::size_t size = recent.size_at(word);
    if (size > 0 && Pointer{arena, bytes, word, size}.is_a_containers()) return true;
  }
  return false;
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

  std::string holder;
  const std::byte* const top = runtime.arena.base() + runtime.arena.top();
  for (const auto& [start, object] : heap.exposed)
    if (start + object.size <= top && has_ordinary_container(runtime.arena, {start, object.size}))
      holder = "a " + text_of_label(object.label);
  for_each_block(runtime.arena, runtime.state->heap, [&](HeapBlock& block) {
    if (block.kind == HeapBlock::Kind::of_new && holder.empty() &&
        has_ordinary_container(runtime.arena, {block.bytes(), block.size}))
      holder = "memory that " + taker_of(runtime, block) + " allocated";
  });
  if (holder.empty()) {
    heap.clean_at = recent.added();
    return {};
  }
  return "code outside the world has filled a standard container in " + holder +
         ", and that memory does not rewind. Hand the data to a task through a takt::Queue or a signal, pass "
         "it to make(), or use a takt::vector, takt::string or takt::map there. If it never changes again, "
         "fill it under `const takt::Outside outside;`.";
}

}  // namespace takt::detail
