#pragma once

#include <list>
#include <optional>

#include "enet/handshake.hpp"
#include "enet/route.hpp"

namespace takt::detail::enet {

/// The listener's handshakes with strangers, who have yet to show that they know the secret. They cost
/// bounded time and memory: it makes one key at a time, and only for a stranger who has heard its challenge.
class Door {
 public:
  static constexpr std::size_t most_strangers = 256;

  struct Admitted {
    Address address;
    ListenerHandshake handshake;
  };

  /// The route must outlive it.
  Door(Route& route, SharedSecret secret) : route_(route), secret_(std::move(secret)) {}

  void hear(const Address& from, ByteView message);
  /// Call after each poll of the route, until it gives nobody.
  [[nodiscard]] std::optional<Admitted> admit();

 private:
  Route& route_;
  SharedSecret secret_;
  std::list<Admitted> strangers_;  // the oldest first
  std::optional<Admitted> judged_;
  std::future<ProofKey> key_;  // for that one
  int newcomers_ = 0;          // since the last poll
};

}  // namespace takt::detail::enet
