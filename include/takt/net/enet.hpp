#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "takt/net/link.hpp"
#include "takt/time.hpp"

// Link with takt::enet. docs/network-security.md says what this protects, and what it does not.

namespace takt::net {

/// Sixteen random digits in groups of four, for a listener to tell the other players.
[[nodiscard]] std::string make_code();

struct EnetOptions {
  std::string address;  ///< the listener's IPv4 address or name, and its port: "192.168.1.20:7777"
  std::string code;     ///< the secret that both sides know. Case, spaces and hyphens do not count.
  /// A peer that is silent for this long is gone, and a joiner that is not in by then gives up.
  Seconds timeout{15};
};

/// A link over UDP, carried by ENet and encrypted by libsodium. Only those who know the code become peers.
/// It works only inside its calls, so call `receive` every frame.
class EnetLink final : public Link {
 public:
  /// Listens on that address and no other. With port 0 the system picks a free one.
  /// Throws an `Error` if the address cannot be used or the code is empty.
  [[nodiscard]] static EnetLink listen(const EnetOptions& options);
  /// Starts to join, and `receive` tells how that ends. One of those calls hashes the code, which is slow on
  /// purpose and takes several frames' time. Throws an `Error` if the address is unusable or the code is
  /// empty.
  [[nodiscard]] static EnetLink join(const EnetOptions& options);

  EnetLink(EnetLink&& other) noexcept;
  EnetLink& operator=(EnetLink&& other) noexcept;
  /// Says goodbye to the peers.
  ~EnetLink() override;

  /// The listener's port.
  [[nodiscard]] std::uint16_t port() const noexcept;

  /// Throws an `Error` if the packet is larger than `max_packet_size`.
  void send(Peer peer, std::span<const std::byte> packet) override;
  [[nodiscard]] std::optional<LinkEvent> receive() override;
  void disconnect(Peer peer) override;

 private:
  class Endpoint;
  explicit EnetLink(std::unique_ptr<Endpoint> endpoint) noexcept;

  std::unique_ptr<Endpoint> endpoint_;
};

}  // namespace takt::net
