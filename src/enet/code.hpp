#pragma once

#include <string>
#include <string_view>

#include "bytes.hpp"

namespace takt::detail::enet {

using Salt = std::array<unsigned char, crypto_pwhash_SALTBYTES>;
using CodeKey = Secret<crypto_auth_KEYBYTES>;

/// The secret that the players share, without what they may type differently.
class Code {
 public:
  /// Fails if nothing is left of it. It also starts libsodium, for all that follows.
  explicit Code(std::string_view typed);

  /// Slow on purpose: whoever guesses at a recorded handshake pays this for each guess.
  [[nodiscard]] CodeKey key(const Salt& salt) const;

 private:
  std::string text_;
};

}  // namespace takt::detail::enet
