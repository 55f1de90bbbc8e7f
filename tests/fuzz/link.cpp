#include <cstdint>
#include <cstdlib>
#include <memory>
#include <utility>

#include "base/packing.hpp"
#include "enet/door.hpp"
#include "enet/relay_route.hpp"

namespace link_fuzz {

using namespace takt::detail::enet;

/// A relay that says whatever the fuzzer likes, with the right tag.
struct Line final : Route {
  explicit Line(ByteView all) : rest(all) {}

  void send(const Address& /*to*/, ByteView datagram) override { tag = read_at<decltype(tag)>(datagram, 1); }
  void poll(takt::Seconds /*now*/, const Receiver& receiver) override {
    if (rest.size() < 2) return;
    const std::size_t size = std::min<std::size_t>(rest[1], rest.size() - 2);
    receiver.datagram({}, compose(rest[0], {tag, rest.subspan(2, size)}));
    rest = rest.subspan(2 + size);
  }
  [[nodiscard]] std::uint16_t port() const noexcept override { return 0; }

  ByteView rest;
  std::array<unsigned char, 8> tag{};
};

}  // namespace link_fuzz

// The bytes are a pasted link, and all that a relay and strangers send. Nobody may get in.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace link_fuzz;
  const ByteView bytes{data, size};
  if (const auto link = Invitation::read(takt::detail::as_text(std::as_bytes(bytes)))) {
    const std::string text = link->text();
    if (text.size() <= Invitation::size_limit && Invitation::read(text).value().room != link->room)
      std::abort();
  }

  const SharedSecret secret{random_bytes<LinkSecret>()};
  RelayRoute route{std::make_unique<Line>(bytes), std::nullopt};
  Door door{route, secret};
  JoinerHandshake joiner{secret};
  Cipher cipher{{}};
  const auto hear = [&](const Address& from, ByteView message) {
    const std::optional<Greeting> greeting = Greeting::read(message);
    door.hear(from, greeting ? ByteView{greeting->bytes()} : message);  // with the right checksum
    joiner.hear(message);
    if (cipher.open(0, message)) std::abort();
  };
  for (int poll = 0; poll < 20; ++poll) {
    route.poll(takt::Seconds{poll * 0.1}, {hear, [](const Address& /*address*/) {}});
    if (door.admit() || joiner.keys()) std::abort();
  }
  return 0;
}
