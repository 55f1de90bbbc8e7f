#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "arena/arena.hpp"

namespace takt::detail {

/// Reads memory of any type, and whether or not a sanitizer has poisoned it.
[[gnu::no_sanitize_address]] inline std::uintptr_t word_at(const std::byte* place) noexcept {
  using Word [[gnu::may_alias, gnu::aligned(1)]] = std::uintptr_t;
  return *reinterpret_cast<const Word*>(place);
}

template <class Visit>
void for_each_word(std::span<const std::byte> bytes, Visit visit) {
  const std::byte* end = bytes.data() + (bytes.size() / sizeof(std::uintptr_t) * sizeof(std::uintptr_t));
  for (const std::byte* place = bytes.data(); place != end; place += sizeof(std::uintptr_t))
    visit(word_at(place));
}

/// Gives the offset that each word stands for, if that lies below the arena's top.
template <class Visit>
void for_each_pointer(const Arena& arena, std::span<const std::byte> bytes, Visit visit) {
  for_each_word(bytes, [&, base = reinterpret_cast<std::uintptr_t>(arena.base()),
                        top = arena.top()](std::uintptr_t word) {
    if (word - base < top) visit(static_cast<std::size_t>(word - base));
  });
}

}  // namespace takt::detail
