#pragma once

#include <cstddef>

namespace takt::detail {

/// A part of an arena, in bytes from its start. Both numbers are multiples of 16.
struct ArenaExtent {
  std::size_t offset = 0;
  std::size_t size = 0;

  bool operator==(const ArenaExtent&) const = default;
};

}  // namespace takt::detail
