#pragma once

#include <sodium.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>

namespace takt::detail::enet {

// libsodium counts in unsigned char.
using Bytes = std::vector<unsigned char>;
using ByteView = std::span<const unsigned char>;

/// A key, which is wiped when it goes.
template <std::size_t Size>
struct Secret : std::array<unsigned char, Size> {
  ~Secret() { sodium_memzero(this->data(), Size); }
};

/// A message: its kind as one byte, and then its parts.
template <class Kind>
Bytes compose(Kind kind, std::initializer_list<ByteView> parts) {
  Bytes message{static_cast<unsigned char>(kind)};
  for (const ByteView part : parts) std::ranges::copy(part, std::back_inserter(message));
  return message;
}

template <class Array>
Array read_at(ByteView message, std::size_t offset) {
  Array array{};
  std::ranges::copy(message.subspan(offset, array.size()), array.begin());
  return array;
}

/// Call before anything else of libsodium.
void start_sodium();

template <class Array>
Array random_bytes() {
  start_sodium();
  Array array{};
  randombytes_buf(array.data(), array.size());
  return array;
}

}  // namespace takt::detail::enet
