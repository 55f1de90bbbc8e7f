#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "takt/net/link.hpp"
#include "takt/time.hpp"

// Link with takt::enet. docs/network-security.md says what this protects, and what it does not.

namespace takt::net {

/// Sixteen random digits in groups of four, for a listener to tell the other players.
[[nodiscard]] std::string make_code();

/// Whether the text is a whole link, as `EnetLink::invitation` gives it. Spaces around it do not count.
[[nodiscard]] bool is_invitation(std::string_view text);

struct EnetOptions {
  /// The listener's name or address, and its port: "192.168.1.20:7777" or "[::1]:7777". A joiner may give an
  /// invitation instead.
  std::string address;
  /// The secret that both sides know, unless an invitation holds it. Case, spaces and hyphens do not count.
  std::string code{};
  /// A peer that is silent for this long is gone. One that is not in after half of it gives up.
  Seconds timeout{30};
};

struct InviteOptions {
  std::string relay;   ///< as `./relay` prints it: "https://play.example.org"
  std::string page{};  ///< what a browser opens for the invitation, if not the relay's own page
  Seconds timeout{30};
};

/// An encrypted link, over UDP or through a relay. Only those who know its secret become peers, and a peer's
/// address may change. It works only inside its calls, so call `receive` every frame. Time without such
/// calls does not count towards a timeout. In a page that `./package` has made, only invitations work.
class EnetLink final : public Link {
 public:
  /// Listens on that address and no other. With port 0 the system picks a free one.
  /// Throws an `Error` if the address cannot be used or the code is empty.
  [[nodiscard]] static EnetLink listen(const EnetOptions& options);
  /// Listens at a relay, with a new secret. Throws an `Error` if the relay's URL is unusable.
  [[nodiscard]] static EnetLink invite(const InviteOptions& options);
  /// Starts to join, and `receive` tells how that ends. Throws an `Error` if the address or the invitation is
  /// unusable, or a code is missing.
  [[nodiscard]] static EnetLink join(const EnetOptions& options);

  EnetLink(EnetLink&& other) noexcept;
  EnetLink& operator=(EnetLink&& other) noexcept;
  /// Says goodbye to the peers.
  ~EnetLink() override;

  /// The listener's port, or the relay's.
  [[nodiscard]] std::uint16_t port() const noexcept;
  /// The link that lets its holder join. After `invite` it is empty until the relay has answered.
  [[nodiscard]] std::string invitation() const;
  /// A number for `Options::identity`, from a long random text that this machine keeps. It differs from game
  /// to game, and gives that text away to no listener.
  [[nodiscard]] std::uint64_t identity(std::string_view own_secret) const;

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
