#pragma once

#include <optional>

#include "enet/invitation.hpp"
#include "enet/route.hpp"

namespace takt::detail::enet {

/// Carries datagrams between a room's owner and its guests. server/protocol.js describes the messages. An
/// address is the number that the relay has given to a member.
///
/// It enters again whenever the relay has been quiet. So a new address, or a relay that has restarted, costs
/// only some datagrams.
class RelayRoute final : public Route {
 public:
  /// `line` leads to the relay. Without a room it opens one.
  RelayRoute(std::unique_ptr<Route> line, const std::optional<Room>& room);
  RelayRoute(const RelayRoute&) = delete;
  RelayRoute& operator=(const RelayRoute&) = delete;
  ~RelayRoute() override;

  [[nodiscard]] const Room& room() const noexcept { return room_; }

  void send(const Address& to, ByteView datagram) override;
  void poll(Seconds now, const Receiver& receiver) override;
  [[nodiscard]] std::uint16_t port() const noexcept override { return line_->port(); }
  [[nodiscard]] NetCode obstacle() const noexcept override { return obstacle_; }

 private:
  void hear(const Address& way, ByteView message, const Receiver& receiver);
  void enter();
  [[nodiscard]] ByteView tag() const noexcept;

  std::unique_ptr<Route> line_;
  Secret<16> token_ = random_bytes<Secret<16>>();
  Room room_{};
  std::array<unsigned char, 16> cookie_{};
  std::optional<Address> way_;  // of the line, that works
  NetCode obstacle_ = NetCode::no_relay;
  Seconds now_{}, heard_{}, asked_{-1};
};

}  // namespace takt::detail::enet
