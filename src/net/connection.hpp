#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "net/messages.hpp"
#include "net/stream.hpp"
#include "takt/net/link.hpp"
#include "takt/net/statistics.hpp"
#include "takt/time.hpp"

namespace takt::detail::netplay {

inline constexpr Seconds noticeable_stall{0.25};

/// What all connections of one session share.
struct Endpoint {
  net::Link& link;
  Seconds timeout;
  Seconds now{};
  net::Statistics statistics{};
};

/// The exchange with one peer: messages each way, the round trip, who is ahead, and the goodbye.
class Connection {
 public:
  Connection(Endpoint& endpoint, net::Peer peer) noexcept;

  /// Gives the packet's header, unless the packet is noise.
  std::optional<Header> receive(std::span<const std::byte> bytes);
  /// The next message. There is none after a `Stop`. One that cannot be read loses the connection.
  [[nodiscard]] std::optional<Message> read();

  /// Does nothing after `part`.
  void write(const Message& message);
  /// Whether to hold back what can wait, so that a slow peer costs no memory.
  [[nodiscard]] bool congested() const noexcept { return outgoing_.unacknowledged() >= stream_window; }
  /// Sends if a frame was `due`, or it has been quiet for long. If `eager`, also whenever there is news.
  /// It fills in its own part of the header.
  void send(Header header, bool due, bool eager);

  /// Call once a frame, with how far this side has run past the peer's input.
  void note_lead(std::int64_t frames) noexcept;
  /// By how many frames this side should fall back, for both to guess equally far.
  [[nodiscard]] double imbalance() const noexcept { return (lead_ - their_lead_) / 2; }
  [[nodiscard]] Seconds round_trip() const noexcept { return round_trip_.value_or(Seconds{}); }
  /// Whether no packet has come for so long that a player would notice.
  [[nodiscard]] bool silent() const noexcept { return silence() > noticeable_stall; }
  [[nodiscard]] Seconds silence() const noexcept { return endpoint_->now - last_heard_; }

  /// Writes the last word. The connection stays open until that has arrived, for a second at most.
  void part(const Stop& stop);
  /// Gives up on the peer at once. The first cause counts.
  void lose(std::string cause);
  /// Why the peer is out of reach, if it is.
  [[nodiscard]] std::optional<std::string> lost() const;
  /// Whether either side has said `Stop`, or the peer is lost.
  [[nodiscard]] bool parting() const { return close_by_ || lost(); }
  /// Once there is nothing left to wait for, lets go of the peer and says so.
  [[nodiscard]] bool try_close();

 private:
  void measure(const Timing& timing);
  [[nodiscard]] Timing timing() const;
  void close_within(Seconds time);

  Endpoint* endpoint_;
  net::Peer peer_;
  OutgoingStream outgoing_;
  IncomingStream incoming_;
  Seconds last_sent_{-1};
  Seconds last_timing_sent_{-1};
  std::uint64_t bytes_at_last_send_ = 0;  // of both streams

  std::optional<std::uint16_t> their_time_;
  Seconds their_time_heard_{};
  Seconds last_heard_;
  Seconds last_answer_;  // that showed that the peer hears this side too
  std::optional<Seconds> round_trip_;
  double lead_ = 0;
  double their_lead_ = 0;

  bool said_stop_ = false;
  bool heard_stop_ = false;
  std::optional<Seconds> close_by_;
  std::optional<std::string> lost_;
};

/// Such as "15 seconds".
[[nodiscard]] std::string in_seconds(Seconds time);

}  // namespace takt::detail::netplay
