#pragma once

#include <cstdint>
#include <cstdlib>
#include <deque>
#include <optional>
#include <span>

#include "net/messages.hpp"
#include "takt/net.hpp"

namespace scripted {

namespace netplay = takt::detail::netplay;
namespace net = takt::net;

/// A peer that says whatever a test has it say, and hears nothing.
struct Link final : net::Link {
  void send(net::Peer /*peer*/, std::span<const std::byte> packet) override {
    if (packet.size() > net::max_packet_size) std::abort();
  }
  std::optional<net::LinkEvent> receive() override {
    if (events.empty()) return std::nullopt;
    const net::LinkEvent event = events.front();
    events.pop_front();
    return event;
  }
  void disconnect(net::Peer /*peer*/) override {}

  void arrive(std::span<const std::byte> packet) {
    events.push_back({.bytes = {packet.begin(), packet.end()}});
  }
  void arrive_in_order(std::span<const std::byte> piece) {
    arrive(netplay::packet_bytes({{.offset = offset, .complete = 100}, piece}));
    offset += piece.size();
  }
  void say(const netplay::Message& message) { arrive_in_order(netplay::message_bytes(message)); }

  /// As a listener that starts a duel.
  void welcome() {
    const auto rules = static_cast<std::uint8_t>(takt::WorldOptions{}.rules);
    say(netplay::Offer{.game = "duel", .frames_per_second = 60, .rules = rules, .players = 2});
    say(netplay::Welcome{1});
    say(netplay::Begin{});
  }

  std::deque<net::LinkEvent> events{{net::LinkEvent::Kind::connected}};
  std::uint64_t offset = 0;
};

}  // namespace scripted
