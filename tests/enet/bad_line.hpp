#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <random>

#include "enet/route.hpp"

namespace takt::test {

using Datagram = detail::enet::Bytes;

/// A socket on 127.0.0.1 that sends to that port.
inline std::unique_ptr<detail::enet::Route> caller_of(std::uint16_t port) {
  return detail::enet::dial(detail::enet::Place{"127.0.0.1", port});
}

/// Stands between one joiner and a listener on this machine, as a bad line and a home router would: the
/// listener sees the line's port, not the joiner's.
class BadLine {
 public:
  using Clock = std::chrono::steady_clock;

  struct Way {
    double loss = 0;
    double doubling = 0;
    std::chrono::milliseconds delay{0};
    std::chrono::milliseconds jitter{0};   ///< up to this much more, so that datagrams overtake each other
    std::function<void(Datagram&)> tap{};  ///< sees each datagram first, and may change it
    bool spoils_copies = false;            ///< each datagram comes after copies of it with a changed bit
    std::size_t datagrams = 0;
    std::size_t bytes = 0;  ///< with the headers of IP and UDP
  };

  explicit BadLine(std::uint16_t listener, std::uint16_t own = 0)
      : front_{detail::enet::listen_at({"127.0.0.1", own})}, back_{caller_of(listener)} {}

  /// Where to join.
  [[nodiscard]] std::uint16_t port() const { return front_->port(); }
  /// Sends this as if the joiner had.
  void inject(const Datagram& datagram) const { back_->send({}, datagram); }
  /// As a router does that has forgotten the joiner.
  void change_port() { back_ = caller_of(back_->port()); }

  void pump() {
    front_->poll({}, {[&](const detail::enet::Address& from, detail::enet::ByteView got) {
                   joiner_ = from;
                   carry(to_listener, {got.begin(), got.end()});
                 }});
    back_->poll({}, {[&](const auto& /*from*/, detail::enet::ByteView got) {
                  carry(to_joiner, {got.begin(), got.end()});
                }});
    while (!travelling_.empty() && travelling_.begin()->first <= Clock::now()) {
      const auto [way, datagram] = travelling_.extract(travelling_.begin()).mapped();
      way == &to_listener ? inject(datagram) : front_->send(joiner_, datagram);
    }
  }

  Way to_listener, to_joiner;

 private:
  void carry(Way& way, Datagram datagram) {
    ++way.datagrams;
    way.bytes += 28 + datagram.size();
    if (way.tap) way.tap(datagram);
    for (std::size_t at = 0; way.spoils_copies && at < datagram.size(); ++at)
      travelling_.emplace(Clock::now(), std::pair{&way, datagram})->second.second[at] ^= 1U;
    if (chance() < way.loss) return;
    for (int copies = chance() < way.doubling ? 2 : 1; copies > 0; --copies) {
      const auto late = std::chrono::duration_cast<Clock::duration>(way.delay + way.jitter * chance());
      travelling_.emplace(Clock::now() + late, std::pair{&way, datagram});
    }
  }

  double chance() { return std::uniform_real_distribution<>{}(random_); }

  std::unique_ptr<detail::enet::Route> front_, back_;
  detail::enet::Address joiner_;
  std::mt19937 random_{1};
  std::multimap<Clock::time_point, std::pair<const Way*, Datagram>> travelling_;
};

}  // namespace takt::test
