#include "handshake.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace takt::detail::enet {
namespace {

enum class Step : unsigned char { hello = 1, challenge, proof, welcome, refusal };

constexpr std::array<unsigned char, 1> own_version{link_version};
constexpr std::size_t key_offset = 2;
constexpr std::size_t hello_size = key_offset + sizeof(PublicKey);
constexpr std::size_t challenge_size = hello_size + sizeof(Salt);

Bytes compose(Step step, std::initializer_list<ByteView> parts = {}) {
  Bytes message{static_cast<unsigned char>(step)};
  for (const ByteView part : parts) std::ranges::copy(part, std::back_inserter(message));
  return message;
}

bool is(Step step, ByteView message) { return !message.empty() && Step{message[0]} == step; }

bool has_other_version(ByteView message) {
  return message.size() >= key_offset && message[1] != link_version;
}

template <class Array>
Array read_at(ByteView message, std::size_t offset) {
  Array array{};
  std::ranges::copy(message.subspan(offset, array.size()), array.begin());
  return array;
}

// The step is part of what is signed, so that a proof cannot be sent back as a welcome.
Bytes sign(Step step, const PublicKey& joiner, const PublicKey& listener, const CodeKey& key) {
  const Bytes facts = compose(step, {own_version, joiner, listener});
  std::array<unsigned char, crypto_auth_BYTES> tag{};
  crypto_auth(tag.data(), facts.data(), facts.size(), key.data());
  return compose(step, {tag});
}

bool verify(ByteView message, Step step, const PublicKey& joiner, const PublicKey& listener,
            const CodeKey& key) {
  const Bytes facts = compose(step, {own_version, joiner, listener});
  return message.size() == 1 + crypto_auth_BYTES &&
         crypto_auth_verify(&message[1], facts.data(), facts.size(), key.data()) == 0;
}

}  // namespace

Lock::Lock(const Code& code) {
  randombytes_buf(salt.data(), salt.size());
  key = code.key(salt);
}

Bytes ListenerHandshake::answer(ByteView message, const Lock& lock) {
  if (is(Step::hello, message)) {
    if (has_other_version(message)) return compose(Step::challenge, {own_version});
    if (message.size() != hello_size) return {};
    if (!joiner_) joiner_ = read_at<PublicKey>(message, key_offset);
    return compose(Step::challenge, {own_version, own_.shown, lock.salt});
  }
  if (!is(Step::proof, message) || !joiner_) return {};
  if (verdict_.empty()) verdict_ = judge(message, lock);
  return verdict_;
}

Bytes ListenerHandshake::judge(ByteView proof, const Lock& lock) {
  SessionKeys keys;
  if (!verify(proof, Step::proof, *joiner_, own_.shown, lock.key) ||
      crypto_kx_server_session_keys(keys.receiving.data(), keys.sending.data(), own_.shown.data(),
                                    own_.secret.data(), joiner_->data()) != 0)
    return compose(Step::refusal);
  keys_ = keys;
  return sign(Step::welcome, *joiner_, own_.shown, lock.key);
}

JoinerHandshake::JoinerHandshake(Code code)
    : code_{std::move(code)}, question_{compose(Step::hello, {own_version, own_.shown})} {}

bool JoinerHandshake::hear(ByteView message) {
  if (keys_ || refusal_) return false;
  if (listener_) {
    if (is(Step::welcome, message)) check(message);
    if (is(Step::refusal, message)) refusal_ = Refusal::wrong_code;
    return false;
  }
  if (!is(Step::challenge, message)) return false;
  if (has_other_version(message)) refusal_ = Refusal::other_version;
  if (refusal_ || message.size() != challenge_size) return false;
  key_ = code_.key(read_at<Salt>(message, hello_size));
  listener_ = read_at<PublicKey>(message, key_offset);
  question_ = sign(Step::proof, own_.shown, *listener_, key_);
  return true;
}

void JoinerHandshake::check(ByteView welcome) {
  SessionKeys keys;
  if (verify(welcome, Step::welcome, own_.shown, *listener_, key_) &&
      crypto_kx_client_session_keys(keys.receiving.data(), keys.sending.data(), own_.shown.data(),
                                    own_.secret.data(), listener_->data()) == 0) {
    keys_ = keys;
  } else {
    refusal_ = Refusal::impostor;
  }
}

}  // namespace takt::detail::enet
