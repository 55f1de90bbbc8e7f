#include "enet/cipher.hpp"

#include <algorithm>

namespace takt::detail::enet {
namespace {

static_assert(crypto_kx_SESSIONKEYBYTES == crypto_aead_chacha20poly1305_ietf_KEYBYTES);

using Nonce = std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

Nonce nonce_of(std::uint64_t number) {
  Nonce nonce{};
  for (std::size_t i = 0; i < sizeof number; ++i) nonce[i] = static_cast<unsigned char>(number >> (8 * i));
  return nonce;
}

}  // namespace

Bytes Cipher::seal(std::uint8_t kind, ByteView message) {
  const Nonce nonce = nonce_of(++sent_);
  Bytes sealed(overhead + message.size());
  std::copy_n(nonce.begin(), number_size, sealed.begin());
  crypto_aead_chacha20poly1305_ietf_encrypt(&sealed[number_size], nullptr, message.data(), message.size(),
                                            &kind, 1, nullptr, nonce.data(), keys_.sending.data());
  return sealed;
}

std::optional<Bytes> Cipher::open(std::uint8_t kind, ByteView sealed) {
  if (sealed.size() < overhead) return std::nullopt;

  // Of the numbers with these low bits, take the first that is not behind the window. If that is the wrong
  // one, so is the nonce, and the message does not open.
  const std::uint64_t oldest = newest_ < window ? 0 : newest_ - window + 1;
  const auto low_bits = static_cast<std::uint64_t>(sealed[0] | sealed[1] << 8);
  const std::uint64_t number = oldest + static_cast<std::uint16_t>(low_bits - oldest);
  if (number <= newest_ && opened_[static_cast<std::size_t>(newest_ - number)]) return std::nullopt;

  const ByteView text = sealed.subspan(number_size);
  Bytes message(text.size());  // never empty, as libsodium wants no null pointer
  if (crypto_aead_chacha20poly1305_ietf_decrypt(message.data(), nullptr, nullptr, text.data(), text.size(),
                                                &kind, 1, nonce_of(number).data(),
                                                keys_.receiving.data()) != 0)
    return std::nullopt;
  message.resize(sealed.size() - overhead);

  if (number > newest_) {
    opened_ <<= static_cast<std::size_t>(number - newest_);
    newest_ = number;
  }
  opened_.set(static_cast<std::size_t>(newest_ - number));
  return message;
}

}  // namespace takt::detail::enet
