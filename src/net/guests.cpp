#include "net/guests.hpp"

#include <algorithm>
#include <cstdlib>

namespace takt::detail::netplay {

std::string Guest::title() const {
  if (seat) return "Player " + std::to_string(*seat + 1);
  return stage == Stage::watching ? "A spectator" : "A joiner";
}

// Turn by turn across the seats, so that one who catches up can run each as it comes.
void Guest::pass_on(const Table& table) {
  while (!connection.congested()) {
    std::optional<std::size_t> next;
    for (std::size_t each = 0; each < table.players(); ++each) {
      const std::int64_t last = std::min(table.last(each), each == seat ? first_turn - 1 : no_last_frame);
      if (sent[each] < last && (!next || sent[each] < sent[*next])) next = each;
    }
    if (!next) return;
    const std::int64_t turn = ++sent[*next];
    const Deliveries results = *next == 0 ? table.deliveries(turn) : Deliveries{};
    if (!results.empty()) connection.write(Results{{results.begin(), results.end()}});
    connection.write(table.encode(*next, turn, entered));
  }
}

Guest* Guests::holder_of(std::size_t seat) noexcept {
  for (auto& [peer, guest] : *this)
    if (guest.admitted() && guest.seat == seat) return &guest;
  return nullptr;
}

std::size_t Guests::count_at(Guest::Stage stage) const noexcept {
  return static_cast<std::size_t>(
      std::ranges::count_if(*this, [&](const auto& each) { return each.second.stage == stage; }));
}

std::optional<std::size_t> Guests::seat_for(std::uint64_t identity, std::size_t players) noexcept {
  for (const std::optional<std::uint64_t> owner : {std::optional{identity}, std::optional<std::uint64_t>{}}) {
    for (std::size_t seat = 1; seat < players; ++seat)
      if (kept_for_[seat] == owner && !holder_of(seat)) return seat;
  }
  return std::nullopt;
}

void Guests::keep_seats() noexcept {
  for (const auto& [peer, guest] : *this)
    if (guest.admitted() && guest.seat) kept_for_[*guest.seat] = guest.hello->identity;
}

void Guests::release(std::size_t seat) noexcept {
  if (!holder_of(seat)) kept_for_[seat].reset();
}

bool Guests::keep_any() noexcept {
  for (std::size_t seat = 1; seat < Input::seat_count; ++seat)
    if (kept_for_[seat] && !holder_of(seat)) return true;
  return false;
}

Roster Guests::roster(std::size_t players, const std::string& listeners_name, const Guest* reader) const {
  constexpr int worth_telling = 12;  // milliseconds
  Roster roster{{players, std::nullopt}};
  roster.names[0] = listeners_name;
  int farthest = 0;
  for (const auto& [peer, guest] : *this) {
    if (!guest.admitted() || !guest.seat) continue;
    roster.names[*guest.seat] = guest.hello->name;
    if (&guest != reader && guest.stage == Guest::Stage::playing)
      farthest =
          std::max(farthest, static_cast<int>(std::min(guest.connection.round_trip().count(), 9.0) * 1000));
  }
  if (reader) {
    const bool changed = std::abs(farthest - reader->told.farthest) >= worth_telling;
    roster.farthest = changed ? static_cast<std::uint16_t>(farthest) : reader->told.farthest;
  }
  return roster;
}

}  // namespace takt::detail::netplay
