#include "code.hpp"

#include "takt/error.hpp"
#include "takt/net/enet.hpp"

namespace takt::detail::enet {
namespace {

// Both sides must agree on these, so they are not libsodium's "interactive" limits by name, which may change.
constexpr unsigned long long hash_passes = 2;
constexpr std::size_t hash_memory = std::size_t{64} << 20;

void start_sodium() {
  if (sodium_init() < 0) fail("libsodium cannot start, so there is no network play on this machine.");
}

}  // namespace

Code::Code(std::string_view typed) {
  start_sodium();
  for (const char letter : typed) {
    if (std::string_view{" \t\r\n-"}.find(letter) != std::string_view::npos) continue;
    text_ += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  if (text_.empty()) fail("The code is empty. Give the secret that the listener and all who join it share.");
}

CodeKey Code::key(const Salt& salt) const {
  CodeKey key{};
  if (crypto_pwhash(key.data(), key.size(), text_.data(), text_.size(), salt.data(), hash_passes, hash_memory,
                    crypto_pwhash_ALG_ARGON2ID13) != 0)
    fail("Checking the code needs 64 MiB of memory, which is not free. Close another program.");
  return key;
}

}  // namespace takt::detail::enet

std::string takt::net::make_code() {
  detail::enet::start_sodium();
  std::string code = "0000-0000-0000-0000";
  for (char& digit : code)
    if (digit != '-') digit = static_cast<char>('0' + randombytes_uniform(10));
  return code;
}
