#pragma once

#include <enet/enet.h>

#include <cstdint>
#include <functional>
#include <string>

#include "bytes.hpp"

namespace takt::detail::enet {

/// What a message is. It travels as the number of ENet's channel, which takes no further byte.
enum class Channel : std::uint8_t { handshake, packet, alive, goodbye };

/// Reads "ADDRESS:PORT", and looks the address up if it is a name. Fails with the cause.
[[nodiscard]] ENetAddress read_address(const std::string& text);

/// Whether a datagram holds only what a `Socket` sends. ENet never sees another.
[[nodiscard]] bool is_expected(ByteView datagram) noexcept;

/// The part of ENet that the link uses: connections, and messages on them that are neither ordered nor
/// repeated.
class Socket {
 public:
  /// It has room for that many connections. Without `address`, use that room at once with `connect`.
  Socket(const ENetAddress* address, std::size_t connections);
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket();

  [[nodiscard]] std::uint16_t port() const noexcept { return host_->address.port; }
  /// All of them, in use or not.
  [[nodiscard]] std::span<ENetPeer> connections() const noexcept { return {host_->peers, host_->peerCount}; }

  void connect(const ENetAddress& address);
  /// At once. Does nothing until the connection stands.
  void send(ENetPeer& to, Channel channel, ByteView message);
  /// Hands over what has come, up to a limit, so that a flood cannot keep it from returning.
  void poll(const std::function<void(ENetPeer& from, Channel channel, ByteView message)>& take);

 private:
  ENetHost* host_;
};

}  // namespace takt::detail::enet
