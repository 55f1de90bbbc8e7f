#pragma once

#include <enet/enet.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <stdexcept>
#include <vector>

namespace takt::test {

using Datagram = std::vector<unsigned char>;

/// A UDP socket that reaches only 127.0.0.1.
class LoopbackSocket {
 public:
  explicit LoopbackSocket(std::uint16_t port = 0) : address_{loopback(port)} {
    enet_initialize();
    socket_ = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (enet_socket_bind(socket_, &address_) != 0) throw std::runtime_error{"The port is taken."};
    enet_socket_get_address(socket_, &address_);
    enet_socket_set_option(socket_, ENET_SOCKOPT_NONBLOCK, 1);
  }
  LoopbackSocket(const LoopbackSocket&) = delete;
  LoopbackSocket& operator=(const LoopbackSocket&) = delete;
  ~LoopbackSocket() { enet_socket_destroy(socket_); }

  static ENetAddress loopback(std::uint16_t port) { return {ENET_HOST_TO_NET_32(0x7f000001), port}; }
  [[nodiscard]] std::uint16_t port() const { return address_.port; }

  void send(std::uint16_t port, Datagram datagram) const {
    const ENetAddress to = loopback(port);
    const ENetBuffer buffer = buffer_of(datagram);
    enet_socket_send(socket_, &to, &buffer, 1);
  }

  /// With the sender's port.
  [[nodiscard]] std::optional<std::pair<std::uint16_t, Datagram>> receive() const {
    Datagram datagram(ENET_PROTOCOL_MAXIMUM_MTU);
    ENetBuffer buffer = buffer_of(datagram);
    ENetAddress from{};
    const int size = enet_socket_receive(socket_, &from, &buffer, 1);
    if (size <= 0) return std::nullopt;
    datagram.resize(static_cast<std::size_t>(size));
    return std::pair{from.port, std::move(datagram)};
  }

 private:
  static ENetBuffer buffer_of(Datagram& datagram) {
    ENetBuffer buffer{};  // the order of its members depends on the system
    buffer.data = datagram.data();
    buffer.dataLength = datagram.size();
    return buffer;
  }

  ENetAddress address_;
  ENetSocket socket_;
};

/// Stands between one joiner and a listener on this machine, as a bad line and a home router would: the
/// listener sees the relay's port, not the joiner's.
class Relay {
 public:
  using Clock = std::chrono::steady_clock;

  struct Way {
    double loss = 0;
    double doubling = 0;
    std::chrono::milliseconds delay{0};
    std::chrono::milliseconds jitter{0};   ///< up to this much more, so that datagrams overtake each other
    std::function<void(Datagram&)> tap{};  ///< sees each datagram first, and may change it
    std::size_t datagrams = 0;
    std::size_t bytes = 0;  ///< with the headers of IP and UDP
  };

  explicit Relay(std::uint16_t listener, std::uint16_t own = 0) : front_{own}, listener_{listener} {}

  /// Where to join.
  [[nodiscard]] std::uint16_t port() const { return front_.port(); }
  /// Sends this as if the joiner had.
  void inject(const Datagram& datagram) const { back_.send(listener_, datagram); }

  void pump() {
    while (auto got = front_.receive()) {
      joiner_ = got->first;
      carry(to_listener, got->second);
    }
    while (auto got = back_.receive()) carry(to_joiner, got->second);
    while (!travelling_.empty() && travelling_.begin()->first <= Clock::now()) {
      const auto [way, datagram] = travelling_.extract(travelling_.begin()).mapped();
      way == &to_listener ? inject(datagram) : front_.send(joiner_, datagram);
    }
  }

  Way to_listener, to_joiner;

 private:
  void carry(Way& way, Datagram& datagram) {
    ++way.datagrams;
    way.bytes += 28 + datagram.size();
    if (way.tap) way.tap(datagram);
    if (chance() < way.loss) return;
    for (int copies = chance() < way.doubling ? 2 : 1; copies > 0; --copies) {
      const auto late = std::chrono::duration_cast<Clock::duration>(way.delay + way.jitter * chance());
      travelling_.emplace(Clock::now() + late, std::pair{&way, datagram});
    }
  }

  double chance() { return std::uniform_real_distribution<>{}(random_); }

  LoopbackSocket front_, back_;
  std::uint16_t listener_;
  std::uint16_t joiner_ = 0;
  std::mt19937 random_{1};
  std::multimap<Clock::time_point, std::pair<const Way*, Datagram>> travelling_;
};

}  // namespace takt::test
