#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "enet/bytes.hpp"
#include "enet/place.hpp"
#include "takt/net_code.hpp"
#include "takt/time.hpp"

namespace takt::detail::enet {

/// Where a datagram came from, in bytes that only its route can read. Nothing vouches for it. To a route that
/// has dialled, the empty one means every way to the machine that it has dialled.
using Address = Bytes;

/// Carries datagrams, and protects none.
class Route {
 public:
  struct Receiver {
    std::function<void(const Address&, ByteView)> datagram;
    /// Whoever was at that address has gone for good.
    std::function<void(const Address&)> gone{};
  };

  virtual ~Route() = default;

  virtual void send(const Address& to, ByteView datagram) = 0;
  /// Passes on what has come, up to about a thousand datagrams.
  virtual void poll(Seconds now, const Receiver& receiver) = 0;

  [[nodiscard]] virtual std::uint16_t port() const noexcept = 0;
  /// Why it carries nothing at present, if it knows. `no_relay` only means that there has been no answer yet.
  [[nodiscard]] virtual NetCode obstacle() const noexcept { return NetCode::none; }
};

// These three fail with the cause. In a page, only the last works.
[[nodiscard]] std::unique_ptr<Route> listen_at(const Place& place);
[[nodiscard]] std::unique_ptr<Route> dial(const Place& place);
[[nodiscard]] std::unique_ptr<Route> dial(const RelayUrl& relay);

}  // namespace takt::detail::enet
