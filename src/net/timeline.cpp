#include "net/timeline.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "takt/simulation.hpp"
#include "takt/skip.hpp"

namespace takt::detail::netplay {
namespace {

constexpr std::size_t most_guesses = 128;
constexpr std::uint32_t direction_bits =
    Action::up.bit() | Action::down.bit() | Action::left.bit() | Action::right.bit();

}  // namespace

Timeline::Timeline(Simulation& simulation, const Table& table, int window, Hooks hooks)
    : simulation_(&simulation),
      table_(&table),
      hooks_(std::move(hooks)),
      sounds_({.start = [this](const Sound& sound, auto /*id*/) { hooks_.play(sound); }}, window) {
  note_state(confirmed_);
}

void Timeline::end_on(std::int64_t frame) noexcept { last_frame_ = std::min(last_frame_, frame); }

void Timeline::check_untouched() const {
  if (simulation_->world().frame() != left_at_)
    fail("The world is not as its network session left it. Step only through the session.");
}

int Timeline::correct(std::int64_t final) {
  const std::int64_t reached = turn();
  const auto wrong = std::ranges::find_if(guesses_, [&](const Frame& guess) {
    return guess.offered != table_->input(guess.turn) || guess.had_deliveries == deliveries_of(guess).empty();
  });
  const auto depth = static_cast<int>(guesses_.end() - wrong);
  for (int left = depth; left > 0; --left) drop_newest();

  while (!guesses_.empty() && guesses_.front().turn <= final && !fault_) {
    stand_at(guesses_.front());
    Frame right = std::move(guesses_.front());
    guesses_.pop_front();
    confirm(std::move(right));
  }
  stand_at(newest());
  while (turn() < reached && !rushing() && step(final, reached)) {
  }
  return depth;
}

bool Timeline::step(std::int64_t final, std::int64_t horizon) {
  Frame& before = newest();
  if (ends(before) || guesses_.size() >= most_guesses) return false;
  if (before.rushes ? !guesses_.empty() || fault_ : before.turn >= horizon) return false;

  Frame next = frame_after(before);
  stand_at(before);
  if (guesses_.empty() && next.turn <= final && !fault_) {
    run(next);
    confirm(std::move(next));
    return true;
  }
  if (guesses_.empty()) save(confirmed_);
  run(next);
  save(next);
  guesses_.push_back(std::move(next));
  return true;
}

// The turns that follow a skip were typed just after the press that began it. That button is still down in
// them, and after the neutral frames it would count as a second press. So it is muted until it comes up.
Timeline::Frame Timeline::frame_after(const Frame& before) const {
  Frame next{.number = before.number + 1, .turn = before.turn, .offered = before.offered};
  if (!before.rushes) {
    next.took_turn = true;
    next.offered = table_->input(++next.turn);
    next.had_deliveries = !deliveries_of(next).empty();
  }
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat) {
    const SeatInput& offered = next.offered.seats[seat];
    const MouseInput& mouse = next.offered.mouse_of(seat);
    next.muted[seat] = offered.held & (before.skipping ? ~direction_bits : before.muted[seat]);
    next.input.seats[seat] =
        before.skipping ? SeatInput{.settings = offered.settings, .absent = offered.absent} : offered;
    next.input.seats[seat].held &= ~next.muted[seat];
    next.input.mouse_of(seat) = before.skipping ? mouse.repeated() : mouse;
  }
  return next;
}

Deliveries Timeline::deliveries_of(const Frame& frame) const {
  return frame.took_turn ? table_->deliveries(frame.turn) : Deliveries{};
}

void Timeline::run(Frame& frame) {
  const auto call = [&] { simulation_->step(frame.input, deliveries_of(frame)); };
  frame.outcome = Outcome::of(simulation_->world(), std::cref(call));
  left_at_ = simulation_->world().frame();
  if (!frame.outcome.advanced) frame.outcome.report(simulation_->world());
  note_state(frame);
  if (frame.skipping) return sounds_.record(frame.number, {});
  sounds_.record(frame.number, simulation_->audio().started());
}

// A result travels with a turn, so a skip goes on taking turns while the inbox owes one.
void Timeline::note_state(Frame& frame) const {
  frame.finished = simulation_->finished();
  frame.skipping = skipping(simulation_->world());
  frame.rushes = frame.skipping && !simulation_->inbox().waiting();
}

void Timeline::confirm(Frame frame) {
  recycle(confirmed_);
  confirmed_ = std::move(frame);
  if (confirmed_.outcome.failed()) fault_ = std::exchange(confirmed_.outcome, {});
  sounds_.confirm(confirmed_.number);
  hooks_.confirmed(confirmed_.input, deliveries_of(confirmed_), has_fault());
}

void Timeline::drop_guesses() {
  while (!guesses_.empty()) drop_newest();
  stand_at(confirmed_);
}

void Timeline::report_fault() {
  if (const auto fault = std::exchange(fault_, std::nullopt)) fault->report(simulation_->world());
}

void Timeline::save(Frame& frame) {
  if (frame.snapshot) return;
  if (spare_.empty()) spare_.emplace_back();
  simulation_->world().snapshot(spare_.back());
  frame.snapshot = std::move(spare_.back());
  spare_.pop_back();
}

void Timeline::recycle(Frame& frame) {
  if (frame.snapshot) spare_.push_back(std::move(*frame.snapshot));
}

void Timeline::drop_newest() {
  recycle(guesses_.back());
  guesses_.pop_back();
}

// A frame runs only from the one before it, so the world is never in a dropped frame with a kept one's
// number.
void Timeline::stand_at(Frame& frame) {
  check_untouched();
  if (left_at_ == frame.number) return;
  const std::string harm = try_restore(simulation_->world(), data_of(frame.snapshot.value()));
  if (!harm.empty())
    fail("The network game cannot roll back to frame " + std::to_string(frame.number) + ": " + harm);
  left_at_ = frame.number;
}

}  // namespace takt::detail::netplay
