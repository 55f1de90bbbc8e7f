#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "enet/place.hpp"
#include "enet/secret.hpp"

namespace takt::detail::enet {

/// A room's name at the relay.
using Room = std::array<unsigned char, 8>;

/// As text it is PAGE#join=DIGITS, with &relay=URL after that if the page is not the relay's own. The
/// hexadecimal digits are the room and the secret. A browser sends nothing after the # to a server.
struct Invitation {
  static constexpr std::size_t size_limit = 1024;

  [[nodiscard]] static std::optional<Invitation> read(std::string_view text);
  [[nodiscard]] std::string text() const;

  RelayUrl relay;
  std::string page{};
  Room room{};
  LinkSecret secret{};
};

}  // namespace takt::detail::enet
