#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string_view>

#include "takt/delivery.hpp"
#include "takt/input.hpp"
#include "takt/replay.hpp"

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

/// The fields that change often have a bit each in a run's mask. The next bit announces a list of the others.
inline constexpr std::size_t masked_count = 38;
inline constexpr std::uint64_t list_bit = std::uint64_t{1} << masked_count;
inline constexpr std::size_t field_count = masked_count + (Input::seat_count * 39);
static_assert(sizeof(Input) == 352, "Give the new field of Input a number, here and in the format's page.");

template <class AnyMouse, class Fn>
void for_each_mouse_field(AnyMouse& mouse, Fn fn) {
  for (auto* field : {&mouse.x, &mouse.y, &mouse.moved_x, &mouse.moved_y, &mouse.wheel_y, &mouse.wheel_x})
    fn(*field);
}

/// Calls `fn(number, field)` for each integer of an `Input` that has a bit in the mask.
template <class Fn>
void for_each_masked_field(Input& input, Fn fn) {
  std::size_t number = 0;
  const auto next = [&](auto& field) { fn(number++, field); };
  for (SeatInput& seat : input.seats) {
    next(seat.held);
    next(seat.bounced);
    for (std::int16_t& axis : seat.axes) next(axis);
  }
  for_each_mouse_field(input.mouse, next);
}

/// The same for the others. The seats take turns, so that a later field moves no number.
template <class Fn>
void for_each_listed_field(Input& input, Fn fn) {
  for (std::size_t index = 0; index < Input::seat_count; ++index) {
    SeatInput& seat = input.seats[index];
    std::size_t place = 0;
    const auto next = [&](auto& field) { fn(masked_count + (Input::seat_count * place++) + index, field); };
    next(seat.absent);
    for (char& byte : seat.text) next(reinterpret_cast<unsigned char&>(byte));
    next(reinterpret_cast<unsigned char&>(seat.rebinding.outcome));
    next(seat.rebinding.modifier);
    next(seat.rebinding.control);
    next(seat.rebinding.conflicts);
    for (std::int16_t& setting : seat.settings) next(setting);
    if (index > 0) for_each_mouse_field(input.mouse_of(index), next);
  }
}

/// Numbers 0, -1, 1, -2 and so on as 0, 1, 2, 3, so that small ones stay short.
constexpr std::uint64_t zigzag(std::int64_t value) noexcept {
  const std::uint64_t doubled = static_cast<std::uint64_t>(value) << 1U;
  return value < 0 ? ~doubled : doubled;
}

constexpr std::int64_t unzigzag(std::uint64_t code) noexcept {
  return static_cast<std::int64_t>((code & 1U) ? ~(code >> 1U) : code >> 1U);
}

}  // namespace takt::detail::format
