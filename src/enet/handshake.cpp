#include "enet/handshake.hpp"

#include <utility>

namespace takt::detail::enet {
namespace {

Salt hash_of(const Bytes& facts) {
  static_assert(sizeof(Salt) == crypto_generichash_BYTES_MIN);
  Salt hash{};
  crypto_generichash(hash.data(), hash.size(), facts.data(), facts.size(), nullptr, 0);
  return hash;
}

// The word is among them, so that a proof cannot be sent back as a welcome.
Bytes facts_of(Word word, const PublicKey& joiner, const PublicKey& listener) {
  return compose(word, {std::array{link_version}, joiner, listener});
}

}  // namespace

std::optional<Greeting> Greeting::read(ByteView message) {
  if (message.size() != size || message[0] < 1 || message[0] > static_cast<unsigned char>(Word::refusal))
    return std::nullopt;
  return Greeting{Word{message[0]}, read_at<PublicKey>(message, 2),
                  read_at<Body>(message, 2 + sizeof(PublicKey)), message[1]};
}

Bytes Greeting::bytes(const PublicKey& listener) const {
  const std::array number{version};
  const Salt checksum =
      hash_of(compose(word, {number, joiner, body, word < Word::proof ? PublicKey{} : listener}));
  return compose(word, {number, joiner, body, checksum});
}

Handshake::Handshake(PublicKey Handshake::* own) {
  start_sodium();
  crypto_kx_keypair((this->*own).data(), own_secret_.data());
}

Salt Handshake::salt() const { return hash_of(facts_of(Word::challenge, joiner_, listener_)); }

bool Handshake::is_whole(const Greeting& greeting, ByteView message) const {
  return greeting.joiner == joiner_ && std::ranges::equal(greeting.bytes(listener_), message);
}

Bytes Handshake::sign(Word word, const ProofKey& key) const {
  const Bytes facts = facts_of(word, joiner_, listener_);
  Greeting greeting{word, joiner_};
  crypto_auth(greeting.body.data(), facts.data(), facts.size(), key.data());
  return greeting.bytes(listener_);
}

bool Handshake::verify(const Greeting& greeting, const ProofKey& key) const {
  const Bytes facts = facts_of(greeting.word, joiner_, listener_);
  return crypto_auth_verify(greeting.body.data(), facts.data(), facts.size(), key.data()) == 0;
}

ListenerHandshake::ListenerHandshake(const PublicKey& joiner) : Handshake(&ListenerHandshake::listener_) {
  joiner_ = joiner;
}

Bytes ListenerHandshake::answer(ByteView message) {
  const std::optional<Greeting> greeting = Greeting::read(message);
  if (!greeting || !is_whole(*greeting, message)) return {};
  if (greeting->word == Word::hello) return Greeting{Word::challenge, joiner_, listener_}.bytes();
  if (greeting->word != Word::proof) return {};
  if (!proof_) proof_ = greeting;
  return verdict_;
}

const Bytes& ListenerHandshake::judge(const ProofKey& key) {
  SessionKeys keys;
  if (verify(*proof_, key) &&
      crypto_kx_server_session_keys(keys.receiving.data(), keys.sending.data(), listener_.data(),
                                    own_secret_.data(), joiner_.data()) == 0)
    keys_ = keys;
  return verdict_ = keys_ ? sign(Word::welcome, key) : Greeting{Word::refusal, joiner_}.bytes(listener_);
}

JoinerHandshake::JoinerHandshake(SharedSecret secret)
    : Handshake(&JoinerHandshake::joiner_),
      secret_(std::move(secret)),
      question_(Greeting{Word::hello, joiner_}.bytes()) {}

const Bytes& JoinerHandshake::question() {
  if (is_ready(coming_key_)) question_ = sign(Word::proof, key_.emplace(coming_key_.get()));
  return question_;
}

bool JoinerHandshake::hear(ByteView message) {
  const std::optional<Greeting> greeting = Greeting::read(message);
  if (keys_ || refusal_ != NetCode::none || !greeting || !is_whole(*greeting, message)) return false;
  SessionKeys keys;
  if (greeting->version != link_version) {
    refusal_ = NetCode::other_version;
  } else if (greeting->word == Word::challenge && !std::exchange(challenged_, true)) {
    listener_ = greeting->body;
    coming_key_ = secret_.key(salt());
  } else if (!key_ || greeting->word < Word::welcome) {
    return false;
  } else if (greeting->word == Word::welcome && verify(*greeting, *key_) &&
             crypto_kx_client_session_keys(keys.receiving.data(), keys.sending.data(), joiner_.data(),
                                           own_secret_.data(), listener_.data()) == 0) {
    keys_ = keys;
  } else {
    refusal_ = NetCode::wrong_code;
  }
  return true;
}

}  // namespace takt::detail::enet
