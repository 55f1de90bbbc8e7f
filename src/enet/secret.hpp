#pragma once

#include <cstdint>
#include <future>
#include <optional>
#include <string>
#include <string_view>

#include "enet/bytes.hpp"

namespace takt::detail::enet {

using Salt = std::array<unsigned char, crypto_pwhash_SALTBYTES>;
using ProofKey = Secret<crypto_auth_KEYBYTES>;
using LinkSecret = Secret<crypto_generichash_KEYBYTES_MIN>;

/// What the players share: a code that they type, or an invitation's random bytes.
class SharedSecret {
 public:
  /// Fails if nothing is left of it without what they may type differently.
  explicit SharedSecret(std::string_view typed_code);
  explicit SharedSecret(const LinkSecret& random) : random_(random) {}

  /// A code's key is slow on purpose, since whoever guesses at a recorded handshake pays for each guess. So
  /// another thread makes it.
  [[nodiscard]] std::future<ProofKey> key(const Salt& salt) const;
  /// Of this secret and another.
  [[nodiscard]] std::uint64_t hash_with(std::string_view other) const;

 private:
  std::string code_;
  std::optional<LinkSecret> random_;
};

[[nodiscard]] inline bool is_ready(const std::future<ProofKey>& key) {
  return key.valid() && key.wait_for(std::chrono::seconds{0}) != std::future_status::timeout;
}

}  // namespace takt::detail::enet
