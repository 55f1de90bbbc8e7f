#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "arena/arena.hpp"

namespace takt::detail {

/// Counts the objects that are linked into a world but lie outside its arena, where a restore would miss
/// them.
class Outsiders {
 public:
  enum class Kind : std::uint8_t { signal, pool, watch, scope, pause };

  explicit Outsiders(const Arena& arena) noexcept : arena_(arena) {}

  /// Call with +1 and -1 for any such object, wherever it lies.
  void count(Kind kind, const void* object, int change) noexcept {
    if (arena_.contains(object)) return;
    counts_[static_cast<std::size_t>(kind)] += change;
    assert(counts_[static_cast<std::size_t>(kind)] >= 0);
  }

  /// The name of a kind of which there is one, or null.
  [[nodiscard]] const char* any() const noexcept {
    constexpr std::array names{"signal", "pool", "Watch", "scope", "pause token"};
    for (std::size_t kind = 0; kind < names.size(); ++kind)
      if (counts_[kind] != 0) return names[kind];
    return nullptr;
  }

 private:
  const Arena& arena_;
  std::array<std::ptrdiff_t, 5> counts_{};
};

}  // namespace takt::detail
