#pragma once

#include <string_view>

namespace takt {

/// Whether `text` is UTF-8 with no control characters but tabs and line ends. A file in Latin-1 or UTF-16 is
/// not.
[[nodiscard]] bool is_utf8_text(std::string_view text) noexcept;

}  // namespace takt
