#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "takt/net_code.hpp"

namespace takt::net {

/// A machine at the other end of a link. The link picks the numbers, and never uses one twice.
enum class Peer : std::uint32_t {};

/// The most bytes that a session puts into one packet.
inline constexpr std::size_t max_packet_size = 1100;

struct LinkEvent {
  enum class Kind : std::uint8_t { connected, packet, disconnected };

  Kind kind = Kind::packet;
  Peer peer{};
  std::vector<std::byte> bytes{};  ///< of a packet
  std::string cause{};             ///< why the peer is gone, for a log
  NetCode code = NetCode::none;    ///< the same for the player, if the link knows
};

/// Carries packets between the listener and those who join it. A joiner's link has one peer, the listener.
/// Derive from it to play over Steam's sockets or your own.
///
/// A packet may be lost, late, duplicated or reordered, but one that arrives is whole and comes from its
/// peer. No call may wait.
class Link {
 public:
  virtual ~Link() = default;

  /// Does nothing for a peer that is gone.
  virtual void send(Peer peer, std::span<const std::byte> packet) = 0;

  /// The next thing that has happened, if any. A peer's `connected` comes before its packets. A joiner that
  /// cannot get in has a `disconnected` alone, with the cause. So has a listener that cannot open, with a
  /// code.
  [[nodiscard]] virtual std::optional<LinkEvent> receive() = 0;

  /// Sends what is still queued for the peer, and lets it go. No more events come from it.
  virtual void disconnect(Peer peer) = 0;
};

}  // namespace takt::net
