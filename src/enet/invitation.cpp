#include "enet/invitation.hpp"

#include "base/utf8.hpp"
#include "takt/net/enet.hpp"

namespace takt::detail::enet {
namespace {

constexpr std::string_view before_key = "#join=";
constexpr std::string_view before_relay = "&relay=";
using Key = Secret<sizeof(Room) + sizeof(LinkSecret)>;

}  // namespace

std::optional<Invitation> Invitation::read(std::string_view text) {
  text = trimmed(text);
  if (text.size() > size_limit || text.find(' ') != std::string_view::npos || printable(text) != text)
    return std::nullopt;
  const std::string link = in_small_letters(text);
  const std::size_t mark = link.find(before_key);
  const std::size_t end = mark + before_key.size() + (2 * sizeof(Key));
  if (mark == std::string::npos || end > link.size()) return std::nullopt;

  const std::string_view page = text.substr(0, mark);
  const std::string_view rest = std::string_view{link}.substr(end);
  if (!rest.empty() && !rest.starts_with(before_relay)) return std::nullopt;
  const std::optional<RelayUrl> relay =
      RelayUrl::read(rest.empty() ? page : rest.substr(before_relay.size()));
  Key key{};
  if (!relay || !RelayUrl::read(page) ||
      sodium_hex2bin(key.data(), key.size(), &link[mark + before_key.size()], 2 * key.size(), nullptr,
                     nullptr, nullptr) != 0)
    return std::nullopt;
  return Invitation{*relay, std::string{page}, read_at<Room>(key, 0), read_at<LinkSecret>(key, sizeof(Room))};
}

std::string Invitation::text() const {
  Key key{};
  std::ranges::copy(secret, std::ranges::copy(room, key.begin()).out);
  std::array<char, (2 * sizeof(Key)) + 1> digits{};
  sodium_bin2hex(digits.data(), digits.size(), key.data(), key.size());

  const std::optional<RelayUrl> site = RelayUrl::read(page);
  std::string link = site ? page.substr(0, page.find('#')) : relay.origin + '/';
  link.append(before_key).append(digits.data());
  if (site && site->origin != relay.origin) link.append(before_relay).append(relay.origin);
  return link;
}

}  // namespace takt::detail::enet

bool takt::net::is_invitation(std::string_view text) {
  return detail::enet::Invitation::read(text).has_value();
}
