#include "net/table.hpp"

#include <algorithm>
#include <cassert>

#include "replay/input_codec.hpp"

namespace takt::detail::netplay {

std::int64_t Table::complete() const noexcept {
  std::int64_t turn = last(0);
  for (std::size_t seat = 1; seat < players(); ++seat) turn = std::min(turn, last(seat));
  return turn;
}

void Table::add(std::size_t seat, const SeatInput& turn, Deliveries deliveries) {
  assert(seat < players() && (seat == 0 || deliveries.empty()));
  seats_[seat].push({{turn}}, deliveries);
}

void Table::add_absence(std::size_t seat, std::int64_t turn) {
  const SeatInput before = known_or_guessed(seat, last(seat) + 1);
  while (last(seat) < turn) add(seat, {.settings = before.settings, .absent = 1, .mouse = before.mouse});
}

void Table::forget_before(std::int64_t turn) {
  constexpr std::int64_t worth_freeing = 4096;
  assert(turn <= complete());
  if (turn - seats_[0].first_frame() < worth_freeing) return;
  for (InputLog<Input>& seat : seats_) {
    InputLog<Input> rest{turn - 1};
    rest.append(seat, seat.last_frame());
    seat = std::move(rest);
  }
}

SeatInput Table::known_or_guessed(std::size_t seat, std::int64_t turn) const {
  if (std::min(turn, last(seat)) <= seats_[seat].first_frame()) return {};
  const SeatInput known = seats_[seat].input(std::min(turn, last(seat))).seats[0];
  return turn <= last(seat) ? known : known.repeated();
}

Input Table::input(std::int64_t turn) const {
  Input input;
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat)
    input.seats[seat] = seat < players() ? known_or_guessed(seat, turn) : SeatInput{.absent = 1};
  return input;
}

Deliveries Table::deliveries(std::int64_t turn) const {
  return turn <= last(0) ? seats_[0].deliveries(turn) : Deliveries{};
}

bool Table::only_others_acted(std::size_t seat, std::int64_t turn) const {
  constexpr std::int64_t few = 8;
  const auto acted = [&](std::size_t who) {
    for (std::int64_t each = turn - few; each <= turn; ++each) {
      const SeatInput input = known_or_guessed(who, each);
      if ((input.held | input.bounced) != 0 || input.mouse.clicks != 0 || input.text[0] != '\0' ||
          input.rebinding.outcome != Rebinding::Outcome::none)
        return true;
    }
    return false;
  };
  if (acted(seat)) return false;
  for (std::size_t other = 0; other < players(); ++other)
    if (acted(other)) return true;
  return false;
}

Entry Table::encode(std::size_t seat, std::int64_t turn, std::int64_t start) const {
  const Input expected{{turn - 1 > start ? known_or_guessed(seat, turn - 1).repeated() : SeatInput{}}};
  const Input actual = seats_[seat].input(turn);
  Packer pack;
  if (const std::uint64_t mask = mask_of_changes(expected, actual))
    pack_changes(pack(mask), mask, expected, actual);
  return {seat, std::move(pack.bytes)};
}

std::optional<SeatInput> Table::decode(const Entry& entry) const {
  Input input{{known_or_guessed(entry.seat, last(entry.seat) + 1)}};
  Unpacker unpack{entry.changes};
  const bool known =
      entry.changes.empty() || unpack_changes(unpack, unpack.next<std::uint64_t>(), input) == 0;
  return known && unpack.ok() && unpack.rest().empty() ? std::optional{input.seats[0]} : std::nullopt;
}

}  // namespace takt::detail::netplay
