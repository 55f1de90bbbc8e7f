#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>
#include <cstring>

#include "enet/route.hpp"
#include "takt/error.hpp"

namespace takt::detail::enet {
namespace {

using Udp = asio::ip::udp;

constexpr int datagrams_per_poll = 1024;
constexpr std::size_t largest_datagram = 1500;
constexpr std::size_t most_ways = 4;

class UdpRoute : public Route {
 protected:
  [[nodiscard]] Udp::resolver::results_type resolve(const Place& place) {
    std::error_code error;
    auto found = Udp::resolver{context_}.resolve(place.machine, std::to_string(place.port),
                                                 Udp::resolver::numeric_service, error);
    if (error || found.empty())
      fail("The address '" + place.text() + "' names no machine that can be found. Check its spelling.");
    return found;
  }

  [[nodiscard]] Udp::socket open(const Udp::endpoint& for_such, std::error_code& error) {
    Udp::socket socket{context_};
    if (!socket.open(for_such.protocol(), error)) error = socket.non_blocking(true, error);
    return socket;
  }

  // What cannot be sent is lost, as any datagram may be.
  static void send_on(Udp::socket& socket, const Udp::endpoint& to, ByteView datagram) {
    std::error_code lost;
    socket.send_to(asio::buffer(datagram.data(), datagram.size()), to, 0, lost);
  }

  // Windows reports an error for a datagram that is too large, or was not delivered. Good ones wait behind
  // it.
  static void drain(Udp::socket& socket, const std::function<void(const Udp::endpoint&, ByteView)>& take) {
    std::array<unsigned char, largest_datagram> bytes{};
    for (int left = datagrams_per_poll; left > 0; --left) {
      Udp::endpoint from;
      std::error_code error;
      const std::size_t size = socket.receive_from(asio::buffer(bytes), from, 0, error);
      if (error == asio::error::would_block) return;
      if (!error && size < bytes.size()) take(from, std::span{bytes}.first(size));
    }
  }

  asio::io_context context_;
};

/// An address is the system's own.
class ListeningRoute final : public UdpRoute {
 public:
  explicit ListeningRoute(const Place& place) {
    const Udp::endpoint own = *resolve(place).begin();
    std::error_code error;
    socket_ = open(own, error);
    if (!error && own.address().is_v6()) error = socket_.set_option(asio::ip::v6_only{false}, error);
    if (!error && !socket_.bind(own, error)) port_ = socket_.local_endpoint(error).port();
    if (!error) return;
    const bool taken = error == asio::error::address_in_use || error == asio::error::access_denied;
    fail("Cannot listen on " + place.text() +
         (taken ? ". Give a port above 1023 that no other program has. If a game listens there, join it."
                : ", which is not an address of this machine. If a game listens there, join it."));
  }

  void send(const Address& to, ByteView datagram) override {
    Udp::endpoint endpoint;
    std::memcpy(endpoint.data(), to.data(), to.size());
    send_on(socket_, endpoint, datagram);
  }

  void poll(Seconds /*now*/, const Receiver& receiver) override {
    drain(socket_, [&](const Udp::endpoint& from, ByteView datagram) {
      const ByteView address{reinterpret_cast<const unsigned char*>(from.data()), from.size()};
      receiver.datagram({address.begin(), address.end()}, datagram);
    });
  }

  [[nodiscard]] std::uint16_t port() const noexcept override { return port_; }

 private:
  Udp::socket socket_{context_};
  std::uint16_t port_ = 0;
};

/// Has a socket for each address of the name, as only some may work. An address is that socket's number,
/// since a machine may answer from another address than was dialled.
class DialledRoute final : public UdpRoute {
 public:
  explicit DialledRoute(const Place& place) : port_(place.port) {
    for (const Udp::endpoint each : resolve(place)) {
      if (each.address().is_unspecified() || each.port() == 0)
        fail(
            "Cannot join '" + place.text() +
            "', which is an address to listen on. Give the address of the listener's machine, and its port.");
      std::error_code error;
      if (Udp::socket socket = open(each, error); !error && ways_.size() < most_ways)
        ways_.push_back({std::move(socket), each});
    }
    if (ways_.empty()) fail("The system gives this program no socket that reaches " + place.text() + ".");
  }

  void send(const Address& to, ByteView datagram) override {
    for (std::size_t way = 0; way < ways_.size(); ++way)
      if (to.empty() || to[0] == way) send_on(ways_[way].socket, ways_[way].to, datagram);
  }

  void poll(Seconds /*now*/, const Receiver& receiver) override {
    for (std::size_t way = 0; way < ways_.size(); ++way) {
      drain(ways_[way].socket, [&](const Udp::endpoint& /*from*/, ByteView datagram) {
        receiver.datagram({static_cast<unsigned char>(way)}, datagram);
      });
    }
  }

  [[nodiscard]] std::uint16_t port() const noexcept override { return port_; }

 private:
  struct Way {
    Udp::socket socket;
    Udp::endpoint to;
  };

  std::vector<Way> ways_;
  std::uint16_t port_;
};

}  // namespace

std::unique_ptr<Route> listen_at(const Place& place) { return std::make_unique<ListeningRoute>(place); }
std::unique_ptr<Route> dial(const Place& place) { return std::make_unique<DialledRoute>(place); }
std::unique_ptr<Route> dial(const RelayUrl& relay) { return dial(relay.place); }

}  // namespace takt::detail::enet
