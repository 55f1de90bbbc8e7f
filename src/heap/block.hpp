#pragma once

#include <cstddef>
#include <cstdint>
#include <source_location>
#include <string>

#include "arena/arena.hpp"

namespace takt::detail {

struct Runtime;

/// The header of what `new` or `malloc` gave to logic. It lies in the arena, just before those bytes.
struct alignas(Arena::grain) HeapBlock {
  enum class Kind : std::uint8_t { of_new, of_malloc, freed };
  static constexpr std::uint32_t no_task = UINT32_MAX;

  static HeapBlock& of(void* bytes) noexcept { return *(static_cast<HeapBlock*>(bytes) - 1); }
  [[nodiscard]] std::byte* bytes() noexcept { return reinterpret_cast<std::byte*>(this + 1); }

  /// What it takes of the arena.
  [[nodiscard]] std::byte* start() noexcept {
    return reinterpret_cast<std::byte*>(this) - (lead * Arena::grain);
  }
  [[nodiscard]] std::size_t length() const noexcept {
    return sizeof(HeapBlock) + size + (std::size_t{1} << alignment_bits) - Arena::grain;
  }

  std::uint32_t next;  // the next older block, in grains from the arena's start, or 0
  std::uint32_t size;
  std::uint16_t lead;  // grains that were skipped to align it
  std::uint8_t alignment_bits;
  Kind kind;

  // Who took it.
  std::uint32_t task;
  union {
    std::uint64_t serial;  // of the task
    const char* label;     // without one: `Context::label`
  };
  std::source_location where;  // the task's last await
};

/// The part of a world's heap that rewinds.
struct HeapList {
  std::uint32_t newest = 0;
  std::size_t live = 0;         // blocks
  std::size_t freed_bytes = 0;  // of those that wait for the next sweep
  std::size_t sweep_at = 32'768;
};

/// Newest first, the freed ones too.
template <class Visit>
void for_each_block(const Arena& arena, const HeapList& list, Visit visit) {
  for (std::size_t place = list.newest; place != 0;) {
    auto& block = *reinterpret_cast<HeapBlock*>(arena.base() + (place * Arena::grain));
    place = block.next;
    visit(block);
  }
}

/// Notes the running task or constructor as the one that takes the block.
struct Context;
[[gnu::visibility("default")]] void sign(HeapBlock& block, const Context& context) noexcept;

/// Who has signed it, as the subject of a sentence.
[[gnu::visibility("default")]] std::string taker_of(const Runtime& runtime, const HeapBlock& block);

/// `Hero`, of what `label_of<Hero>()` gives. Any other label is given back.
[[gnu::visibility("default")]] std::string text_of_label(const char* label);

}  // namespace takt::detail
