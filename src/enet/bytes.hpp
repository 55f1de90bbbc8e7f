#pragma once

#include <sodium.h>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace takt::detail::enet {

// ENet and libsodium both count in unsigned char.
using Bytes = std::vector<unsigned char>;
using ByteView = std::span<const unsigned char>;

/// A key, which is wiped when it goes.
template <std::size_t Size>
struct Secret : std::array<unsigned char, Size> {
  ~Secret() { sodium_memzero(this->data(), Size); }
};

}  // namespace takt::detail::enet
