#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace takt::detail::enet {

/// A machine and a port.
struct Place {
  /// From "example.org:7777" or "[::1]:7777". Anything else fails with the cause.
  [[nodiscard]] static Place read(const std::string& text);
  [[nodiscard]] std::string text() const;

  std::string machine;
  std::uint16_t port = 0;
};

/// A relay has one port's number for its page and for UDP.
struct RelayUrl {
  /// From "https://example.org" or "http://127.0.0.1:8000/". What follows the port does not count.
  [[nodiscard]] static std::optional<RelayUrl> read(std::string_view text);

  std::string origin;  ///< in small letters, and with no slash at its end
  Place place;
};

[[nodiscard]] std::string_view trimmed(std::string_view text) noexcept;
[[nodiscard]] std::string in_small_letters(std::string_view text);

}  // namespace takt::detail::enet
