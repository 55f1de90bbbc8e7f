#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "replay/format.hpp"

/// A fuzzer would hardly ever get past the CRCs of a replay, so this mends them.
inline std::string sealed(std::string bytes) {
  namespace format = takt::detail::format;
  const auto seal = [&](std::size_t from, std::size_t size) {
    const std::uint32_t crc = format::crc32(std::string_view{bytes}.substr(from, size));
    for (unsigned i = 0; i < 4; ++i) bytes[from + size + i] = static_cast<char>(crc >> (8 * i));
  };
  for (std::size_t at = format::magic.size() + 4; at + format::chunk_head_size <= bytes.size();) {
    std::size_t size = 0;
    for (unsigned i = 0; i < 4; ++i)
      size |= std::size_t{static_cast<unsigned char>(bytes[at + 1 + i])} << (8 * i);
    seal(at, 5);
    at += format::chunk_head_size;
    if (at + size + 4 <= bytes.size()) seal(at, size);
    at += size + 4;
  }
  return bytes;
}
