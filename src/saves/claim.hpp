#pragma once

#include <cstdint>

#include "takt/detail/replay/lineage.hpp"

namespace takt::detail {

/// What a world's autosave may do to the saves that it finds. Only the folder, under its lock, knows which
/// those are.
struct Claim {
  /// Whether the save is the world's own past, which it replaces.
  [[nodiscard]] bool owns(const Lineage& save) const noexcept {
    return (writer != 0 && save.writer == writer) || (origin != 0 && save.id == origin);
  }

  std::uint64_t writer = 0;
  std::uint64_t origin = 0;     ///< the save that the world loaded in full
  std::uint64_t displaces = 0;  ///< a save that it may move from the slot to those aside
  bool displaces_any = false;
  bool aside_only = false;
};

}  // namespace takt::detail
