#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "replay/format.hpp"
#include "takt/saves/save.hpp"

// docs/replay-format.md describes the file.

namespace takt::detail::save_file {

inline constexpr std::string_view magic = format::magic_of_save;
inline constexpr std::uint32_t version = 1;
inline constexpr std::size_t head_size =
    24;  // the magic, the version, the body's size and CRC, and their CRC
inline constexpr std::size_t size_limit = std::size_t{128} << 20U;
inline constexpr std::int64_t frame_limit = 5'184'000;
/// Loading stops at a wrong checksum, so a file cannot ask for more work than this beyond what was played.
inline constexpr std::int64_t unchecked_limit = 10'000;

/// Puts the head before a body.
[[nodiscard]] std::string sealed(std::string_view body);

/// Whether the file is as it was written, or says with a sound head that a later format wrote it.
[[nodiscard]] bool is_intact(std::string_view bytes);

/// Why this version of this game cannot load the save, or nothing.
[[nodiscard]] std::string misfit(const Save& save, std::string_view game, std::uint32_t game_version);

/// Whether the checksum covers a watch.
[[nodiscard]] bool is_watched(const Simulation& simulation);

}  // namespace takt::detail::save_file
