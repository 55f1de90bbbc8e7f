#include "replay/input_codec.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

namespace takt::detail {
namespace {

struct InputField {
  enum class Type : std::uint8_t { none, u8, i16, u16, u32 };

  std::uint16_t offset = 0;
  Type type = Type::none;
};

constexpr std::size_t masked_count = 38;
constexpr std::uint64_t list_bit = std::uint64_t{1} << masked_count;  // announces a list of the others

// By number. In the list the seats take turns, so that a later field moves no number.
constexpr auto input_fields = [] {
  static_assert(sizeof(Input) == 384, "Give the new field of Input a number, here and in the format's page.");
  using enum InputField::Type;
  std::array<InputField, masked_count + (Input::seat_count * 42)> fields{};
  std::size_t seat = 0;
  std::size_t number = 0;
  std::size_t stride = 1;
  const auto add = [&](std::size_t offset, InputField::Type type, std::size_t count = 1) {
    constexpr std::array<std::size_t, 5> sizes{0, 1, 2, 2, 4};
    for (; count > 0; --count, number += stride, offset += sizes[static_cast<std::size_t>(type)])
      fields[number] = {static_cast<std::uint16_t>((seat * sizeof(SeatInput)) + offset), type};
  };
  for (; seat < Input::seat_count; ++seat) {
    add(offsetof(SeatInput, held), u32, 2);  // and `bounced`
    add(offsetof(SeatInput, axes), i16, 6);
  }
  seat = 0;
  add(offsetof(SeatInput, mouse), i16, 6);
  for (stride = Input::seat_count; seat < Input::seat_count; ++seat) {
    number = masked_count + seat;
    add(offsetof(SeatInput, absent), u8);
    add(offsetof(SeatInput, text), u8, 9);
    add(offsetof(SeatInput, rebinding), u8, 2);  // its outcome and modifier
    add(offsetof(SeatInput, rebinding) + offsetof(Rebinding, control), u16);
    add(offsetof(SeatInput, rebinding) + offsetof(Rebinding, conflicts), u32);
    add(offsetof(SeatInput, settings), i16, 19);
    add(offsetof(SeatInput, mouse), seat > 0 ? i16 : none, 6);
    add(offsetof(SeatInput, mouse) + offsetof(MouseInput, clicks), i16, 2);
    add(offsetof(SeatInput, rebinding) + offsetof(Rebinding, conflict_seats), u32);
  }
  return fields;
}();

// Calls `fn` with a zero of the field's type.
template <class Fn>
auto with_type_of(InputField field, Fn fn) {
  switch (field.type) {
    case InputField::Type::i16: return fn(std::int16_t{});
    case InputField::Type::u16: return fn(std::uint16_t{});
    case InputField::Type::u32: return fn(std::uint32_t{});
    default: return fn(std::uint8_t{});
  }
}

std::int64_t change_of(InputField field, const Input& before, const Input& after) noexcept {
  const auto value_in = [&](const Input& input) {
    return with_type_of(field, [&](auto value) -> std::int64_t {
      std::memcpy(&value, reinterpret_cast<const std::byte*>(&input) + field.offset, sizeof value);
      return value;
    });
  };
  return field.type == InputField::Type::none ? 0 : value_in(after) - value_in(before);
}

void unpack_change(Unpacker& unpack, InputField field, Input& input) {
  const auto change = unpack.next<std::int64_t>();
  unpack.require(field.type != InputField::Type::none || change == 0, "an input has an unknown field");
  with_type_of(field, [&]<class Value>(Value value) {
    std::byte* place = reinterpret_cast<std::byte*>(&input) + field.offset;
    std::memcpy(&value, place, sizeof value);
    const bool fits = std::in_range<std::int32_t>(change / 2) && std::in_range<Value>(value + change);
    if (unpack.require(fits, "an input is out of range")) value = static_cast<Value>(value + change);
    std::memcpy(place, &value, sizeof value);
  });
}

}  // namespace

std::uint64_t mask_of_changes(const Input& before, const Input& after) noexcept {
  std::uint64_t mask = 0;
  for (std::size_t number = 0; number < masked_count; ++number)
    if (change_of(input_fields[number], before, after) != 0) mask |= std::uint64_t{1} << number;
  Input rest = after;  // without the changes that have a bit
  rest.seats[0].mouse = before.seats[0].mouse;
  rest.seats[0].mouse.clicks = after.seats[0].mouse.clicks;
  rest.seats[0].mouse.right_clicks = after.seats[0].mouse.right_clicks;
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat) {
    rest.seats[seat].held = before.seats[seat].held;
    rest.seats[seat].bounced = before.seats[seat].bounced;
    rest.seats[seat].axes = before.seats[seat].axes;
  }
  return rest == before ? mask : mask | list_bit;
}

void pack_changes(Packer& pack, std::uint64_t mask, const Input& before, const Input& after) {
  for (std::uint64_t left = mask & ~list_bit; left != 0; left &= left - 1)
    pack(change_of(input_fields[static_cast<std::size_t>(std::countr_zero(left))], before, after));
  if ((mask & list_bit) == 0) return;
  for (std::size_t number = masked_count; number < input_fields.size(); ++number)
    if (const std::int64_t change = change_of(input_fields[number], before, after)) pack(number, change);
  pack(0U);
}

std::uint64_t unpack_changes(Unpacker& unpack, std::uint64_t mask, Input& input) {
  if (!unpack.require(mask < 2 * list_bit, "an input has an unknown field")) return 0;
  for (std::uint64_t left = mask & ~list_bit; left != 0; left &= left - 1)
    unpack_change(unpack, input_fields[static_cast<std::size_t>(std::countr_zero(left))], input);
  if ((mask & list_bit) == 0) return 0;
  for (std::uint64_t last = masked_count - 1; const auto number = unpack.next<std::uint64_t>();
       last = number) {
    if (!unpack.require(number > last, "an input's fields are out of order")) break;
    if (number >= input_fields.size()) return number;
    unpack_change(unpack, input_fields[static_cast<std::size_t>(number)], input);
  }
  return 0;
}

void pack_run(Packer& pack, LastRun& last, const Input& input, std::int64_t length) {
  const std::uint64_t mask = mask_of_changes(last.input, input);
  pack((static_cast<std::uint64_t>(length) << 1U) | (mask != last.mask ? 1U : 0U));
  if (mask != last.mask) pack(mask);
  pack_changes(pack, mask, last.input, input);
  last = {input, mask};
}

UnpackedRun unpack_run(Unpacker& unpack, LastRun& last, bool first_format) {
  const auto lead = unpack.next<std::uint64_t>();
  unpack.require(lead > 1, "a run has no frames");
  if (lead & 1U) unpack(last.mask);
  unpack.require(!first_format || last.mask < list_bit, "an input has an unknown field");
  return {lead >> 1U, unpack_changes(unpack, last.mask, last.input)};
}

}  // namespace takt::detail
