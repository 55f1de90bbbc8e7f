#include "net/stream.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace takt::detail::netplay {

void OutgoingStream::write(const Message& message) {
  const Bytes bytes = message_bytes(message);
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

bool OutgoingStream::acknowledge(std::uint64_t received) {
  if (received > written()) return false;
  if (received <= acknowledged_) return true;
  bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(received - acknowledged_));
  acknowledged_ = received;
  return true;
}

// Later pieces start at multiples of their size, so that the receiver keeps each only once.
std::vector<Piece> OutgoingStream::pieces(std::size_t more) {
  const auto piece_at = [&](std::uint64_t offset) {
    const auto rest = std::span{bytes_}.subspan(static_cast<std::size_t>(offset - acknowledged_));
    return Piece{offset, rest.first(std::min(rest.size(), piece_size))};
  };
  std::vector<Piece> pieces{piece_at(acknowledged_)};
  if (bytes_.size() <= piece_size) return pieces;

  const std::uint64_t first = (acknowledged_ / piece_size) + 1;
  const std::uint64_t last = (acknowledged_ + std::min(bytes_.size(), stream_window) - 1) / piece_size;
  for (auto left = std::min<std::uint64_t>(more, last + 1 - first); left > 0; --left) {
    if (next_piece_ < first || next_piece_ > last) next_piece_ = first;
    pieces.push_back(piece_at(next_piece_++ * piece_size));
  }
  return pieces;
}

void IncomingStream::add(const Piece& piece) {
  if (bytes_.size() - read_ > message_limit + stream_window) return;
  if (piece.offset > received_) {
    if (piece.offset % piece_size != 0 || piece.offset - received_ > stream_window) return;
    Bytes& kept = early_[piece.offset];
    if (piece.bytes.size() > kept.size()) kept.assign(piece.bytes.begin(), piece.bytes.end());
    return;
  }
  append(piece);
  for (auto next = early_.begin(); next != early_.end() && next->first <= received_;
       next = early_.erase(next))
    append({next->first, next->second});
}

void IncomingStream::append(const Piece& piece) {
  assert(piece.offset <= received_);
  if (received_ - piece.offset >= piece.bytes.size()) return;
  if (read_ > bytes_.size() / 2)
    bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(std::exchange(read_, 0)));
  const auto fresh = piece.bytes.subspan(static_cast<std::size_t>(received_ - piece.offset));
  bytes_.insert(bytes_.end(), fresh.begin(), fresh.end());
  received_ += fresh.size();
}

ReadMessage IncomingStream::read() {
  ReadMessage next = read_message(std::span{bytes_}.subspan(read_));
  read_ += next.size;
  return next;
}

}  // namespace takt::detail::netplay
