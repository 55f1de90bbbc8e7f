#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "replay/format.hpp"
#include "scenes/save_protocol.hpp"

namespace takt::detail {

/// The head that saves, bests and bundles share. It tells a damaged file from a foreign or a newer one.
/// docs/replay-format.md describes it.
struct Envelope {
  static constexpr std::size_t head_size = 24;  // the magic, the version, the body's size and CRC, their CRC

  /// Puts the head before a body.
  [[nodiscard]] std::string sealed(std::string_view body) const;

  /// What is wrong with a file of `size` bytes, as far as its first ones show: it is `damaged` or `newer`.
  [[nodiscard]] Trouble check_head(std::string_view start, std::uintmax_t size) const;
  [[nodiscard]] Trouble check(std::string_view bytes) const;

  // These three take bytes that have passed a check.
  [[nodiscard]] static std::uint32_t version_of(std::string_view bytes);
  /// Of the body's size and CRC.
  [[nodiscard]] static std::uint64_t digest_of(std::string_view bytes);
  [[nodiscard]] static std::span<const std::byte> body_of(std::string_view bytes) {
    return std::as_bytes(std::span{bytes}).subspan(head_size);
  }

  std::string_view magic;
  std::uint32_t version;  ///< the latest, which is the one that is written
  std::string_view noun;
  std::size_t size_limit;
};

inline constexpr Envelope save_envelope{format::magic_of_save, 2, "save", std::size_t{128} << 20U};
inline constexpr Envelope bests_envelope{"TAKTBEST", 1, "file of bests", std::size_t{2} << 20U};
inline constexpr Envelope bundle_envelope{"TAKTPACK", 1, "bundle of saves", std::size_t{256} << 20U};

}  // namespace takt::detail
