#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "takt/delivery.hpp"

// What the reader and the writer of replay files agree on. docs/replay-format.md is its description, and
// files that exist depend on it: a change that it has no room for needs a new version.

namespace takt::detail::format {

inline constexpr std::string_view magic = "TAKTPLAY";
inline constexpr std::string_view magic_of_save = "TAKTSAVE";
inline constexpr std::uint32_t version = 3;

namespace kind {
inline constexpr char header = 'H';
inline constexpr char game_version = 'v';
inline constexpr char start = 'S';
inline constexpr char frames = 'F';
inline constexpr char delivery = 'D';
inline constexpr char checksum = 'C';
inline constexpr char rewind = 'R';
inline constexpr char end = 'E';
}  // namespace kind

inline constexpr std::size_t start_size = 12;      // the magic and the version
inline constexpr std::size_t chunk_head_size = 9;  // kind, size, and the CRC of these
inline constexpr std::size_t payload_limit = Delivery::size_limit + 16;
inline constexpr std::size_t name_limit = 1024;
inline constexpr std::int64_t frame_limit = 100'000'000;             // in one file
inline constexpr std::int64_t start_limit = std::int64_t{1} << 40U;  // the frame of its checkpoint

/// The CRC-32 of zlib and PNG.
inline std::uint32_t crc32(std::string_view bytes) noexcept {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> entries{};
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
      entries[i] = i;
      for (int bit = 0; bit < 8; ++bit)
        entries[i] = (entries[i] >> 1U) ^ ((entries[i] & 1U) ? 0xedb88320 : 0);
    }
    return entries;
  }();
  std::uint32_t crc = 0xffffffff;
  for (const char byte : bytes) crc = (crc >> 8U) ^ table[(crc ^ static_cast<unsigned char>(byte)) & 0xffU];
  return ~crc;
}

}  // namespace takt::detail::format
