#include "net/predictor.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "takt/simulation.hpp"
#include "takt/skip.hpp"

namespace takt::detail::netplay {
namespace {

constexpr std::size_t most_guesses = 128;
constexpr std::uint32_t direction_bits =
    Action::up.bit() | Action::down.bit() | Action::left.bit() | Action::right.bit();

}  // namespace

Predictor::Predictor(Simulation& simulation, const Table& table, const Entrance& entrance, int window,
                     Hooks hooks)
    : simulation_(&simulation),
      table_(&table),
      hooks_(std::move(hooks)),
      rollback_(simulation, {.max_saved_frames = most_guesses + 1,
                             .checksum = [] { return std::uint64_t{0}; },  // the `Ledger` compares frames
                             .confirmed = [this] { take_confirmed(); },
                             .needs_confirmed = [this] { return newest().needs_visit; },
                             .sparse = true}),
      sounds_({.start = [this](const Sound& sound, auto /*id*/) { hooks_.play(sound); }}, window),
      confirmed_{.number = simulation.world().frame(), .turn = entrance.turn, .muted = entrance.muted} {
  note_state(confirmed_);
}

void Predictor::end_on(std::int64_t frame) noexcept { last_frame_ = std::min(last_frame_, frame); }

void Predictor::check_untouched() const {
  if (rollback_.frame() != frame())
    fail("The world is not as its network session left it. Step only through the session.");
}

int Predictor::correct(std::int64_t final) {
  const std::int64_t reached = turn();
  const auto wrong = std::ranges::find_if(guesses_, [&](const Frame& guess) {
    return guess.offered != table_->input(guess.turn) || guess.had_deliveries == deliveries_of(guess).empty();
  });
  const auto depth = static_cast<int>(guesses_.end() - wrong);
  take_back(depth);
  confirm(final);
  while (turn() < reached && !rushing() && step(final, reached)) {
  }
  return depth;
}

void Predictor::visit_confirmed(const std::function<void()>& visit) {
  const std::int64_t reached = turn();
  drop_guesses();
  visit();
  while (turn() < reached && !rushing() && step(confirmed_.turn, reached)) {
  }
}

bool Predictor::step(std::int64_t final, std::int64_t horizon) {
  Frame& before = newest();
  if (ends(before) || guesses_.size() >= most_guesses) return false;
  if (before.rushes ? !guesses_.empty() || has_fault() : before.turn >= horizon) return false;

  Frame next = frame_after(before);
  const bool is_guess = !guesses_.empty() || next.turn > final || has_fault();
  if (is_guess && !std::exchange(before.saved, true)) rollback_.save();
  next.failed = !rollback_.advance(next.input, deliveries_of(next));
  note_state(next);
  next.skipping ? sounds_.record(next.number, {})
                : sounds_.record(next.number, simulation_->audio().started());
  next.saved = is_guess;
  next.needs_visit = hooks_.ran() || next.failed;
  guesses_.push_back(next);
  if (is_guess) {
    rollback_.save();
  } else {
    confirm(final);
  }
  return true;
}

// The turns that follow a skip were typed just after the press that began it. That button is still down in
// them, and after the neutral frames it would count as a second press. So it is muted until it comes up.
Predictor::Frame Predictor::frame_after(const Frame& before) const {
  Frame next{.number = before.number + 1, .turn = before.turn, .offered = before.offered};
  if (!before.rushes) {
    next.took_turn = true;
    next.offered = table_->input(++next.turn);
    next.had_deliveries = !deliveries_of(next).empty();
  }
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat) {
    const SeatInput& offered = next.offered.seats[seat];
    const SeatInput neutral{
        .settings = offered.settings, .absent = offered.absent, .mouse = offered.mouse.repeated()};
    next.muted[seat] = offered.held & (before.skipping ? ~direction_bits : before.muted[seat]);
    next.input.seats[seat] = before.skipping ? neutral : offered;
    next.input.seats[seat].held &= ~next.muted[seat];
  }
  return next;
}

Deliveries Predictor::deliveries_of(const Frame& frame) const {
  return frame.took_turn ? table_->deliveries(frame.turn) : Deliveries{};
}

// A result travels with a turn, so a skip goes on taking turns while the inbox owes one.
void Predictor::note_state(Frame& frame) const {
  frame.finished = simulation_->finished();
  frame.skipping = skipping(simulation_->world());
  frame.rushes = frame.skipping && !simulation_->inbox().waiting();
}

void Predictor::confirm(std::int64_t final) {
  if (has_fault()) return;
  std::int64_t last = confirmed_.number;
  for (const Frame& guess : guesses_) {
    if (guess.turn > final) break;
    last = guess.number;
    if (guess.failed) break;
  }
  held_ = Outcome::of(simulation_->world(), [&] { rollback_.confirm(last); });
  take_confirmed();
}

void Predictor::take_confirmed() {
  while (confirmed_.number < rollback_.confirmed_frame()) {
    confirmed_ = guesses_.front();
    guesses_.pop_front();
    assert(!confirmed_.needs_visit || confirmed_.number == rollback_.frame());
    sounds_.confirm(confirmed_.number);
    hooks_.confirmed(confirmed_.input, deliveries_of(confirmed_), confirmed_.failed, confirmed_.needs_visit);
  }
}

void Predictor::take_back(std::ptrdiff_t count) {
  if (count == 0) return;
  check_untouched();
  rollback_.load(frame() - count);
  guesses_.erase(guesses_.end() - count, guesses_.end());
}

void Predictor::report_fault() { std::exchange(held_, {}).report(simulation_->world()); }

}  // namespace takt::detail::netplay
