#include "net/connection.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

namespace takt::detail::netplay {
namespace {

constexpr Seconds longest_quiet{0.05};
constexpr Seconds timing_period{0.09};
constexpr Seconds recent{0.5};
constexpr Seconds longest_goodbye{1};
constexpr Seconds time_to_acknowledge_goodbye{0.25};
constexpr std::size_t extra_packets_for_bulk = 7;
constexpr double round_trip_smoothing = 1.0 / 8;
constexpr double lead_smoothing = 1.0 / 16;
constexpr double lead_steps_per_frame = 4;

std::uint16_t wrapped_milliseconds(Seconds time) noexcept {
  return static_cast<std::uint16_t>(std::fmod(time.count() * 1000, 65536));
}

}  // namespace

std::string in_seconds(Seconds time) {
  std::ostringstream text;
  text << time.count() << (time.count() == 1 ? " second" : " seconds");
  return text.str();
}

Connection::Connection(Endpoint& endpoint, net::Peer peer) noexcept
    : endpoint_(&endpoint), peer_(peer), last_heard_(endpoint.now), last_answer_(endpoint.now) {}

std::optional<Header> Connection::receive(std::span<const std::byte> bytes) {
  const std::optional<Packet> packet = read_packet(bytes);
  if (!packet || !outgoing_.acknowledge(packet->header.received)) {
    ++endpoint_->statistics.packets_ignored;
    return std::nullopt;
  }
  incoming_.add({packet->header.offset, packet->bytes});
  last_heard_ = endpoint_->now;
  if (packet->header.timing) measure(*packet->header.timing);
  return packet->header;
}

void Connection::measure(const Timing& timing) {
  const Seconds now = endpoint_->now;
  const bool overtaken = their_time_ && static_cast<std::int16_t>(timing.time - *their_time_) <= 0;
  if (overtaken && now - their_time_heard_ < recent) return;
  their_time_ = timing.time;
  their_time_heard_ = now;
  their_lead_ = timing.lead / lead_steps_per_frame;
  if (timing.held == Timing::stale) return;

  last_answer_ = now;
  const auto apart = static_cast<std::int16_t>(wrapped_milliseconds(now) - timing.echo - timing.held);
  const Seconds sample{std::max<int>(apart, 0) / 1000.0};
  const Seconds before = round_trip_.value_or(std::min(sample, Seconds{0.25}));
  // Packets that waited while a process stood still say little of the network.
  round_trip_ = before + (std::min(sample - before, Seconds{0.05}) * round_trip_smoothing);
}

Timing Connection::timing() const {
  const double lead = std::clamp(std::round(lead_ * lead_steps_per_frame), -127.0, 127.0);
  const double held = their_time_ ? (endpoint_->now - their_time_heard_).count() * 1000 : Timing::stale;
  return {wrapped_milliseconds(endpoint_->now), their_time_.value_or(0),
          static_cast<std::uint8_t>(std::min<double>(held, Timing::stale)), static_cast<std::int8_t>(lead)};
}

std::optional<Message> Connection::read() {
  if (heard_stop_) return std::nullopt;
  ReadMessage next = incoming_.read();
  if (next.corrupt) lose("It sent a message that cannot be read.");
  if (next.message && std::holds_alternative<Stop>(*next.message)) {
    heard_stop_ = true;
    close_within(time_to_acknowledge_goodbye);
  }
  return std::move(next.message);
}

void Connection::write(const Message& message) {
  if (!said_stop_) outgoing_.write(message);
}

void Connection::send(Header header, bool due, bool eager) {
  const Seconds now = endpoint_->now;
  const std::uint64_t bytes = outgoing_.written() + incoming_.received();
  const bool worth_sending =
      due || now - last_sent_ >= longest_quiet || (eager && bytes != bytes_at_last_send_);
  if (lost_ || !worth_sending) return;
  last_sent_ = now;
  bytes_at_last_send_ = bytes;

  header.received = incoming_.received();
  if (now - last_timing_sent_ >= timing_period) {
    last_timing_sent_ = now;
    header.timing = timing();
  }
  for (const Piece& piece : outgoing_.pieces(silent() ? 0 : extra_packets_for_bulk)) {
    header.offset = piece.offset;
    const Bytes packet = packet_bytes({header, piece.bytes});
    endpoint_->link.send(peer_, packet);
    ++endpoint_->statistics.packets_sent;
    endpoint_->statistics.bytes_sent += std::ssize(packet);
  }
}

void Connection::note_lead(std::int64_t frames) noexcept {
  lead_ += (static_cast<double>(frames) - lead_) * lead_smoothing;
}

void Connection::part(const Stop& stop) {
  if (parting()) return;
  write(stop);
  said_stop_ = true;
  close_within(longest_goodbye);
}

void Connection::close_within(Seconds time) {
  close_by_ = std::min(endpoint_->now + time, close_by_.value_or(Seconds::max()));
}

void Connection::lose(std::string cause) {
  if (!lost_) lost_ = std::move(cause);
}

std::optional<std::string> Connection::lost() const {
  if (lost_ || endpoint_->now - last_answer_ < endpoint_->timeout) return lost_;
  return "It has not answered for " + in_seconds(endpoint_->timeout) + ".";
}

bool Connection::try_close() {
  const bool delivered = said_stop_ && outgoing_.unacknowledged() == 0;
  if (!lost() && !delivered && !(close_by_ && endpoint_->now >= *close_by_)) return false;
  endpoint_->link.disconnect(peer_);
  return true;
}

}  // namespace takt::detail::netplay
