#include "net/table.hpp"

#include <algorithm>
#include <array>
#include <type_traits>

#include "replay/format.hpp"

namespace takt::detail::netplay {
namespace {

using FieldBits = std::array<std::uint32_t, format::field_count>;
static_assert(format::field_count <= 256, "An entry gives a field's number in one byte.");

// Replays have a number for each field of every seat. The second seat stands for all here.
template <class Fn>
void for_each_turn_field(SeatTurn& turn, Fn fn) {
  Input input;
  input.seats[1] = turn.input;
  input.mouse_of(1) = turn.mouse;
  format::for_each_masked_field(input, fn);
  format::for_each_listed_field(input, fn);
  turn = {input.seats[1], input.mouse_of(1)};
}

template <class Field>
std::uint32_t bits_of_field(Field field) noexcept {
  return static_cast<std::make_unsigned_t<Field>>(field);
}

}  // namespace

std::int64_t Table::complete() const noexcept {
  std::int64_t turn = last(0);
  for (std::size_t seat = 1; seat < players(); ++seat) turn = std::min(turn, last(seat));
  return turn;
}

void Table::add(std::size_t seat, const SeatTurn& turn, Deliveries deliveries) {
  seats_[seat].push(turn, deliveries);
}

void Table::add_absence(std::size_t seat, std::int64_t turn) {
  const SeatTurn before = known_or_guessed(seat, last(seat) + 1);
  while (last(seat) < turn) add(seat, {{.settings = before.input.settings, .absent = 1}, before.mouse});
}

SeatTurn Table::known_or_guessed(std::size_t seat, std::int64_t turn) const {
  if (turn < 1 || last(seat) == 0) return {};
  return turn <= last(seat) ? seats_[seat].input(turn) : seats_[seat].input(last(seat)).repeated();
}

Input Table::input(std::int64_t turn) const {
  Input input;
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat) {
    const SeatTurn one = seat < players() ? known_or_guessed(seat, turn) : SeatTurn{{.absent = 1}};
    input.seats[seat] = one.input;
    input.mouse_of(seat) = one.mouse;
  }
  return input;
}

Deliveries Table::deliveries(std::int64_t turn) const {
  return turn <= last(0) ? seats_[0].deliveries(turn) : Deliveries{};
}

Entry Table::encode(std::size_t seat, std::int64_t turn) const {
  SeatTurn expected = known_or_guessed(seat, turn - 1).repeated();
  SeatTurn actual = seats_[seat].input(turn);
  Entry entry{seat};
  if (actual == expected) return entry;

  FieldBits before{};
  for_each_turn_field(expected,
                      [&](std::size_t number, auto field) { before[number] = bits_of_field(field); });
  for_each_turn_field(actual, [&](std::size_t number, auto field) {
    if (const std::uint32_t flipped = bits_of_field(field) ^ before[number])
      entry.changes.push_back({static_cast<std::uint8_t>(number), flipped});
  });
  return entry;
}

SeatTurn Table::decode(const Entry& entry) const {
  SeatTurn turn = known_or_guessed(entry.seat, last(entry.seat) + 1);
  if (entry.changes.empty()) return turn;

  FieldBits flipped{};
  for (const Entry::Change& change : entry.changes)
    if (change.field < flipped.size()) flipped[change.field] = change.flipped;
  for_each_turn_field(turn, [&]<class Field>(std::size_t number, Field& field) {
    field = static_cast<Field>(bits_of_field(field) ^ flipped[number]);
  });
  return turn;
}

}  // namespace takt::detail::netplay
