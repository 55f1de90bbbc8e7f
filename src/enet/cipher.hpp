#pragma once

#include <bitset>
#include <cstdint>
#include <optional>

#include "enet/bytes.hpp"

namespace takt::detail::enet {

struct SessionKeys {
  Secret<crypto_kx_SESSIONKEYBYTES> receiving{};
  Secret<crypto_kx_SESSIONKEYBYTES> sending{};
};

/// Protects the messages of one connection. Each is numbered, and its number is its nonce. Only the low 16
/// bits travel, since a game's packets are so small that more would show in the traffic.
class Cipher {
 public:
  static constexpr std::size_t number_size = 2;
  static constexpr std::size_t overhead = number_size + crypto_aead_chacha20poly1305_ietf_ABYTES;
  /// A message that this many later ones have overtaken is lost.
  static constexpr std::size_t window = 1024;

  explicit Cipher(const SessionKeys& keys) : keys_{keys} {}

  /// `kind` travels apart from the message, but cannot be changed either.
  [[nodiscard]] Bytes seal(std::uint8_t kind, ByteView message);
  /// Nothing for a message that is forged, changed, or has been opened before.
  [[nodiscard]] std::optional<Bytes> open(std::uint8_t kind, ByteView sealed);
  /// The highest number that has been opened.
  [[nodiscard]] std::uint64_t newest() const noexcept { return newest_; }

 private:
  SessionKeys keys_;
  std::uint64_t sent_ = 0;
  std::uint64_t newest_ = 0;
  std::bitset<window> opened_;  // bit i is for the number newest_ - i
};

}  // namespace takt::detail::enet
