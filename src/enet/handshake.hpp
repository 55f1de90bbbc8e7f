#pragma once

#include <optional>

#include "cipher.hpp"
#include "code.hpp"

// How two machines that know the same code come to share fresh keys:
//
//   joiner                                        listener
//   hello      version, public key          ->
//                                           <-    challenge  version, public key, salt
//   proof      tag of both public keys      ->
//                                           <-    welcome    tag of both public keys, or a refusal
//
// The tags are made with the key of the code, and the public keys are new for each connection. The joiner
// repeats its message until the answer comes, and the listener only answers.

namespace takt::detail::enet {

/// Of all that the link sends. It is the second byte of a hello and of a challenge in every version.
inline constexpr unsigned char link_version = 1;

using PublicKey = std::array<unsigned char, crypto_kx_PUBLICKEYBYTES>;

struct KeyPair {
  KeyPair() { crypto_kx_keypair(shown.data(), secret.data()); }

  PublicKey shown{};
  Secret<crypto_kx_SECRETKEYBYTES> secret{};
};

/// The listener hashes its code once, so that a stranger cannot make it do so.
struct Lock {
  explicit Lock(const Code& code);

  Salt salt{};
  CodeKey key{};
};

class ListenerHandshake {
 public:
  /// What to send back. Empty for a message that makes no sense.
  [[nodiscard]] Bytes answer(ByteView message, const Lock& lock);
  /// Once the joiner has proved that it knows the code.
  [[nodiscard]] const std::optional<SessionKeys>& keys() const noexcept { return keys_; }

 private:
  [[nodiscard]] Bytes judge(ByteView proof, const Lock& lock);

  KeyPair own_;
  std::optional<PublicKey> joiner_;
  Bytes verdict_;  // a connection has one guess
  std::optional<SessionKeys> keys_;
};

class JoinerHandshake {
 public:
  enum class Refusal { wrong_code, other_version, impostor };

  explicit JoinerHandshake(Code code);

  /// What to send until it is answered.
  [[nodiscard]] const Bytes& question() const noexcept { return question_; }
  /// True if there is a new question.
  bool hear(ByteView message);

  /// Once the listener has proved that it knows the code.
  [[nodiscard]] const std::optional<SessionKeys>& keys() const noexcept { return keys_; }
  [[nodiscard]] std::optional<Refusal> refusal() const noexcept { return refusal_; }

 private:
  void check(ByteView welcome);

  Code code_;
  KeyPair own_;
  std::optional<PublicKey> listener_;
  CodeKey key_{};
  Bytes question_;
  std::optional<SessionKeys> keys_;
  std::optional<Refusal> refusal_;
};

}  // namespace takt::detail::enet
