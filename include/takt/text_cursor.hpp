#pragma once

#include <cstddef>

namespace takt {

/// Where a player types, in bytes from the start of the text. What lies between the two is selected.
struct TextCursor {
  std::size_t caret = 0;
  std::size_t anchor = 0;

  bool operator==(const TextCursor&) const = default;
};

}  // namespace takt
