#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "net/messages.hpp"

// Messages in order over packets that get lost. Waiting to learn of a loss would cost a round trip, and so a
// deep rollback. Instead each packet repeats all that is not acknowledged, which in play is a few bytes.

namespace takt::detail::netplay {

inline constexpr std::size_t piece_size = net::max_packet_size - header_limit;
/// The most bytes that are under way at once.
inline constexpr std::size_t stream_window = 64 * piece_size;

struct Piece {
  std::uint64_t offset = 0;
  std::span<const std::byte> bytes;
};

class OutgoingStream {
 public:
  void write(const Message& message);

  /// False if that is more than was written.
  [[nodiscard]] bool acknowledge(std::uint64_t received);
  [[nodiscard]] std::size_t unacknowledged() const noexcept { return bytes_.size(); }
  [[nodiscard]] std::uint64_t written() const noexcept { return acknowledged_ + bytes_.size(); }

  /// What to send now: the oldest bytes, even if there are none, and up to `more` pieces of the rest, in
  /// turn.
  [[nodiscard]] std::vector<Piece> pieces(std::size_t more);

 private:
  Bytes bytes_;
  std::uint64_t acknowledged_ = 0;
  std::uint64_t next_piece_ = 0;
};

class IncomingStream {
 public:
  /// Leaves out what it has no room for. The sender will repeat that.
  void add(const Piece& piece);
  [[nodiscard]] std::uint64_t received() const noexcept { return received_; }

  /// The next message, if all of it has come.
  [[nodiscard]] ReadMessage read();

 private:
  void append(const Piece& piece);

  Bytes bytes_;
  std::size_t read_ = 0;
  std::uint64_t received_ = 0;
  std::map<std::uint64_t, Bytes> early_;  // by offset: pieces beyond a gap
};

}  // namespace takt::detail::netplay
