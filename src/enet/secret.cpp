#include "enet/secret.hpp"

#include <bit>

#include "takt/error.hpp"
#include "takt/net/enet.hpp"

namespace takt::detail::enet {
namespace {

// Both sides must agree on these, so they are not libsodium's "interactive" limits by name, which may change.
constexpr unsigned long long hash_passes = 2;
constexpr std::size_t hash_memory = std::size_t{64} << 20;

ProofKey key_of_code(const std::string& code, const Salt& salt) {
  ProofKey key{};
  if (crypto_pwhash(key.data(), key.size(), code.data(), code.size(), salt.data(), hash_passes, hash_memory,
                    crypto_pwhash_ALG_ARGON2ID13) != 0)
    fail("Checking the code needs 64 MiB of memory, which is not free. Close another program.");
  return key;
}

ProofKey key_of_random(const LinkSecret& secret, const Salt& salt) {
  ProofKey key{};
  crypto_generichash(key.data(), key.size(), salt.data(), salt.size(), secret.data(), secret.size());
  return key;
}

}  // namespace

void start_sodium() {
  if (sodium_init() < 0) fail("libsodium cannot start, so there is no network play on this machine.");
}

SharedSecret::SharedSecret(std::string_view typed_code) {
  for (const char letter : typed_code) {
    if (std::string_view{" \t\r\n-"}.find(letter) != std::string_view::npos) continue;
    code_ += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  if (code_.empty()) fail("The code is empty. Give the secret that the listener and all who join it share.");
}

std::future<ProofKey> SharedSecret::key(const Salt& salt) const {
  return random_ ? std::async(std::launch::deferred, key_of_random, *random_, salt)
                 : std::async(std::launch::async, key_of_code, code_, salt);
}

std::uint64_t SharedSecret::hash_with(std::string_view other) const {
  const std::string both = code_ + '\n' + std::string{other};
  const LinkSecret key = random_.value_or(LinkSecret{});
  Salt hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(both.data()),
                     both.size(), key.data(), key.size());
  return std::bit_cast<std::uint64_t>(read_at<std::array<unsigned char, 8>>(hash, 0));
}

}  // namespace takt::detail::enet

std::string takt::net::make_code() {
  detail::enet::start_sodium();
  std::string code = "0000-0000-0000-0000";
  for (char& digit : code)
    if (digit != '-') digit = static_cast<char>('0' + randombytes_uniform(10));
  return code;
}
