// A browser has no UDP. The page's packaging/web/relay_line.js reaches the relay instead.
#include <emscripten.h>

#include "enet/route.hpp"
#include "takt/error.hpp"

// clang-format off
EM_JS_DEPS(takt_page_route, "$UTF8ToString")
EM_JS(int, takt_line_open, (const char* origin), { return Module.page.lines.open(UTF8ToString(origin)); })
EM_JS(void, takt_line_close, (int line), { Module.page.lines.close(line); })
EM_JS(void, takt_line_send, (int line, const unsigned char* bytes, int size), {
  Module.page.lines.send(line, HEAPU8.slice(bytes, bytes + size));
})
EM_JS(int, takt_line_receive, (int line, unsigned char* bytes, int room), {
  const next = Module.page.lines.receive(line);
  if (next && next.length <= room) HEAPU8.set(next, bytes);
  return next ? next.length : -1;
})
// clang-format on

namespace takt::detail::enet {
namespace {

class PageRoute final : public Route {
 public:
  explicit PageRoute(const RelayUrl& relay)
      : line_(takt_line_open(relay.origin.c_str())), port_(relay.place.port) {}
  PageRoute(const PageRoute&) = delete;
  PageRoute& operator=(const PageRoute&) = delete;
  ~PageRoute() override { takt_line_close(line_); }

  void send(const Address& /*to*/, ByteView datagram) override {
    takt_line_send(line_, datagram.data(), static_cast<int>(datagram.size()));
  }

  void poll(Seconds /*now*/, const Receiver& receiver) override {
    constexpr int room = 1500;
    std::array<unsigned char, room> bytes{};
    for (int size = 0; (size = takt_line_receive(line_, bytes.data(), room)) >= 0;)
      if (size <= room) receiver.datagram({}, std::span{bytes}.first(static_cast<std::size_t>(size)));
  }

  [[nodiscard]] std::uint16_t port() const noexcept override { return port_; }

 private:
  int line_;
  std::uint16_t port_;
};

}  // namespace

std::unique_ptr<Route> listen_at(const Place& place) { return dial(place); }

std::unique_ptr<Route> dial(const Place& /*place*/) {
  fail("A browser cannot send UDP, so it cannot use an address. Play by an invitation.");
}

std::unique_ptr<Route> dial(const RelayUrl& relay) { return std::make_unique<PageRoute>(relay); }

}  // namespace takt::detail::enet
