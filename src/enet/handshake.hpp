#pragma once

#include <optional>

#include "enet/cipher.hpp"
#include "enet/secret.hpp"
#include "takt/net_code.hpp"

// How two machines that know the same secret come to share fresh keys:
//
//   joiner                                  listener
//   hello      its public key         ->
//                                     <-    challenge  its public key
//   proof      a tag of both keys     ->
//                                     <-    welcome    a tag of both keys, or a refusal
//
// The key pairs are new for each connection, and together they give the salt for the tags' key. The joiner
// repeats its message until the answer comes, and the listener only answers. All these messages have one
// size, so nobody can make the listener send more than it was sent.

namespace takt::detail::enet {

/// The first byte of all that the link sends.
enum class Word : unsigned char { hello = 1, challenge, proof, welcome, refusal, packet, alive, goodbye };

/// Raise it with any change but to the layout of a hello and a challenge, which must stay as it is.
inline constexpr unsigned char link_version = 2;

using PublicKey = std::array<unsigned char, crypto_kx_PUBLICKEYBYTES>;

/// A message of the handshake. It ends on a checksum, so a damaged copy counts for nothing. From the proof
/// on, that also covers the listener's key, and so shows that its sender has heard the challenge.
struct Greeting {
  using Body = std::array<unsigned char, crypto_auth_BYTES>;
  static constexpr std::size_t size = 2 + sizeof(PublicKey) + sizeof(Body) + crypto_generichash_BYTES_MIN;

  /// Without looking at the checksum.
  [[nodiscard]] static std::optional<Greeting> read(ByteView message);
  [[nodiscard]] Bytes bytes(const PublicKey& listener = {}) const;

  Word word = Word::hello;
  PublicKey joiner{};
  Body body{};
  unsigned char version = link_version;
};

/// What both sides have and do.
class Handshake {
 public:
  /// Once the other side has proved that it knows the secret.
  [[nodiscard]] const std::optional<SessionKeys>& keys() const noexcept { return keys_; }
  [[nodiscard]] const PublicKey& joiner() const noexcept { return joiner_; }
  [[nodiscard]] Salt salt() const;

 protected:
  /// Makes this side's key pair.
  explicit Handshake(PublicKey Handshake::* own);

  [[nodiscard]] bool is_whole(const Greeting& greeting, ByteView message) const;
  [[nodiscard]] Bytes sign(Word word, const ProofKey& key) const;
  [[nodiscard]] bool verify(const Greeting& greeting, const ProofKey& key) const;

  PublicKey joiner_{};
  PublicKey listener_{};
  Secret<crypto_kx_SECRETKEYBYTES> own_secret_{};
  std::optional<SessionKeys> keys_;
};

class ListenerHandshake : public Handshake {
 public:
  explicit ListenerHandshake(const PublicKey& joiner);

  /// What to send back, which may be nothing.
  [[nodiscard]] Bytes answer(ByteView message);
  /// Whether a proof waits for `judge`. A connection has one guess.
  [[nodiscard]] bool has_proof() const noexcept { return proof_ && verdict_.empty(); }
  /// Takes the key for `salt()`, and gives what to send.
  [[nodiscard]] const Bytes& judge(const ProofKey& key);

 private:
  std::optional<Greeting> proof_;
  Bytes verdict_;
};

class JoinerHandshake : public Handshake {
 public:
  explicit JoinerHandshake(SharedSecret secret);

  /// What to send until it is answered. It changes once the challenge has come, and its key is made.
  [[nodiscard]] const Bytes& question();
  /// False for what is not of this handshake.
  bool hear(ByteView message);
  [[nodiscard]] NetCode refusal() const noexcept { return refusal_; }

 private:
  SharedSecret secret_;
  bool challenged_ = false;
  std::future<ProofKey> coming_key_;
  std::optional<ProofKey> key_;
  Bytes question_;
  NetCode refusal_ = NetCode::none;
};

}  // namespace takt::detail::enet
