#include "takt/utf8.hpp"

#include "base/utf8.hpp"

namespace takt {

bool is_utf8_text(std::string_view text) noexcept {
  while (!text.empty()) {
    const std::size_t size =
        text.substr(0, 1).find_first_of("\t\r\n") == 0 ? 1 : detail::printable_size(text);
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

}  // namespace takt
