#include "enet/place.hpp"

#include <charconv>

#include "base/utf8.hpp"
#include "takt/error.hpp"

namespace takt::detail::enet {
namespace {

// Gives what is wrong, if anything. With a port in `place`, the text need have none.
std::string_view read_into(Place& place, std::string_view text) {
  const bool bracketed = text.starts_with('[');
  const std::size_t colon = text.find(':', bracketed ? text.find(']') : 0);
  if (!bracketed && colon != text.rfind(':'))
    return "needs brackets around an IPv6 address, like [::1]:7777.";
  std::string_view machine = text.substr(0, colon);
  if (bracketed && machine.ends_with(']')) machine = machine.substr(1, machine.size() - 2);
  place.machine = in_small_letters(machine);
  if (machine.empty() || (colon == std::string_view::npos && place.port == 0) ||
      place.machine.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.:-_%") != std::string::npos)
    return "needs a machine and a port, like 127.0.0.1:7777.";
  if (colon == std::string_view::npos) return {};

  const std::string_view number = text.substr(colon + 1);
  const auto [rest, error] = std::from_chars(number.data(), number.data() + number.size(), place.port);
  if (error != std::errc{} || rest != number.data() + number.size())
    return "needs a port up to 65535 after its colon, like 127.0.0.1:7777.";
  return {};
}

}  // namespace

std::string_view trimmed(std::string_view text) noexcept {
  constexpr std::string_view spaces = " \t\r\n";
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::string in_small_letters(std::string_view text) {
  std::string small{text};
  for (char& letter : small)
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  return small;
}

Place Place::read(const std::string& text) {
  Place place;
  if (const std::string_view wrong = read_into(place, trimmed(text)); !wrong.empty())
    fail("The address '" + printable(text) + "' " + std::string{wrong});
  return place;
}

std::string Place::text() const {
  return (machine.find(':') == std::string::npos ? machine : '[' + machine + ']') + ':' +
         std::to_string(port);
}

std::optional<RelayUrl> RelayUrl::read(std::string_view text) {
  const std::string url = in_small_letters(trimmed(text));
  const bool secure = url.starts_with("https://");
  if (!secure && !url.starts_with("http://")) return std::nullopt;
  const std::size_t start = url.find("//") + 2;
  RelayUrl relay{url.substr(0, url.find_first_of("/?#", start)),
                 {{}, secure ? std::uint16_t{443} : std::uint16_t{80}}};
  if (!read_into(relay.place, std::string_view{relay.origin}.substr(start)).empty() || relay.place.port == 0)
    return std::nullopt;
  return relay;
}

}  // namespace takt::detail::enet
