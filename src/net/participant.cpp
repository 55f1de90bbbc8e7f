#include "net/participant.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "base/exceptions.hpp"
#include "base/utf8.hpp"
#include "takt/defer.hpp"
#include "takt/simulation.hpp"

namespace takt::detail::netplay {
namespace {

constexpr int most_events_per_update = 4096;
constexpr int most_frames_per_update = 64;
constexpr Seconds longest_search_for_difference{3};

void check_range(const char* name, std::integral auto value, int low, int high) {
  if (std::cmp_greater_equal(value, low) && std::cmp_less_equal(value, high)) return;
  fail("net::Options::" + std::string{name} + " is " + std::to_string(value) + ", and must be from " +
       std::to_string(low) + " to " + std::to_string(high) + ".");
}

net::Ending::Kind kind_of(NetCode code) noexcept {
  using Kind = net::Ending::Kind;
  if (code == NetCode::finished) return Kind::finished;
  if (code == NetCode::left || code == NetCode::inviter_left) return Kind::left;
  if (code == NetCode::desync) return Kind::desync;
  return code == NetCode::lost ? Kind::lost : Kind::refused;
}

}  // namespace

Participant::Participant(net::Link& link, net::Handlers handlers, net::Options options)
    : endpoint_{link, options.timeout}, handlers_(std::move(handlers)), options_(std::move(options)) {
  check_range("players", options_.players, 2, Input::seat_count);
  check_range("max_spectators", options_.max_spectators, 0, 64);
  check_range("input_delay", options_.input_delay.value_or(0), 0, most_input_delay);
  check_range("window", options_.window, 0, most_window);
  if (!(options_.timeout >= Seconds{1})) fail("net::Options::timeout must be at least a second.");
  if (!(options_.patience >= noticeable_stall))
    fail("net::Options::patience must be at least a quarter of a second.");
  if (options_.last_frame.value_or(0) < 0) fail("net::Options::last_frame must not be negative.");
  options_.last_frame = std::min(options_.last_frame.value_or(no_last_frame), no_last_frame);
  endpoint_.statistics.input_delay = options_.input_delay.value_or(2);
}

Offer Participant::offer_of(const Simulation& simulation) {
  const World& world = simulation.world();
  return {.game = simulation.game().name,
          .version = simulation.game().version,
          .frames_per_second = static_cast<std::uint32_t>(world.frames_per_second()),
          .rules = static_cast<std::uint8_t>(world.rules()),
          .constants = world.constants(),
          .seed = world.seed()};
}

std::string Participant::name_of_seat(std::size_t seat) { return "player " + std::to_string(seat + 1); }

std::string Participant::fit_to_show(std::string_view name) {
  std::size_t size = std::min(name.size(), name_limit);
  while (size > 0 && size < name.size() && continues_character(name[size])) --size;
  return printable(name.substr(0, size));
}

void Participant::take_fresh(Simulation& simulation) {
  if (simulation.world().frame() != 0) {
    fail(
        "A network game starts from its first frame or from net::Options::start, so it cannot go on from a "
        "loaded game. Make the session before the simulation steps or loads.");
  }
  simulation_ = &simulation;
}

void Participant::take_seat(std::optional<std::size_t> seat) {
  seat_ = seat;
  simulation_->viewer().seats = seat ? 1U << *seat : 0U;
}

void Participant::enter(std::size_t players, const Entrance& entrance) {
  Simulation& simulation = *simulation_;
  if (entrance.checkpoint) simulation.resume(*entrance.checkpoint);
  const World& world = simulation.world();
  pacer_ = Pacer{world.frames_per_second()};
  recorder_.emplace(
      simulation,
      Replay{header_of(simulation), InputLog<Input>{world.frame()}, {{world.frame(), world.checksum()}}},
      options_.keep_all_input);
  ledger_ = Ledger{world.frame(), entrance.sum};
  ledger_.add(ledger_.entry_for(simulation));

  Predictor::Hooks hooks{[this] { return take_notes(); }, std::bind_front(&Participant::confirm, this),
                         [this](const Sound& sound) {
                           if (handlers_.play && !catching_up()) handlers_.play(sound);
                         }};
  predictor_.emplace(simulation, table_.emplace(players, entrance.turn), entrance, options_.window,
                     std::move(hooks));
  predictor_->end_on(*options_.last_frame);
}

Pace Participant::update(Seconds elapsed) {
  if (updating_) fail("A handler has called net::Session::update. Call it from your loop alone.");
  updating_ = true;
  const auto done = defer([this] { updating_ = false; });
  Pace pace = pacer_.advance(elapsed);
  const int due = std::exchange(pace.steps, 0);
  if (closed_) return {.blend = 1};
  if (predictor_) predictor_->check_untouched();
  // The time before the first call may have gone to loading, and nobody could answer in it.
  endpoint_.now += endpoint_.now == Seconds{} ? std::min(elapsed, noticeable_stall) : elapsed;

  for (int left = most_events_per_update; left > 0; --left) {
    const std::optional<net::LinkEvent> event = endpoint_.link.receive();
    if (!event) break;
    handle(*event);
  }
  read();

  const bool running = started_ && endpoint_.now >= first_frame_due_ && !ending_ && !differs_since_;
  if (running) {
    // Only now, so that a game that never starts leaves an old recording alone.
    if (!options_.record.empty()) recorder_->try_write_to(std::exchange(options_.record, {}));
    correct();
    pace.steps = run_frames(due);
    if (predictor_->ended()) end(NetCode::finished);
    pacer_.set_speed(speed());
    follow_round_trip();
  }
  if (!running || pace.steps > 0) last_step_ = endpoint_.now;
  if (due > 0) stalled_ = pace.steps == 0;
  if (!running || stalled_) pace.blend = 1;  // or the picture would swing between the last two frames

  if (leaving_) end(NetCode::left);
  waiting_.clear();
  if (running && !ending_ && seat_ && !catching_up())
    waiting_ = own_.waiting({simulation_->requests(), predictor_->turn()}, *table_, *seat_);
  write(due > 0);
  if (predictor_) predictor_->report_fault();
  if (recorder_) recorder_->report_failure();
  return pace;
}

void Participant::correct() {
  const int depth = predictor_->correct(final_turn());
  if (depth == 0) return;
  net::Statistics& statistics = endpoint_.statistics;
  statistics.rollback_depth = depth;
  statistics.frames_rolled_back += depth;
  ++statistics.rollbacks;
}

int Participant::run_frames(int due) {
  int ran = 0;
  for (; ran < most_frames_per_update && !predictor_->ended() && !predictor_->has_fault(); ++ran) {
    const bool rushing = predictor_->rushing();
    if (due == 0 && !rushing && options_.paced && !hurrying()) break;
    if (seated()) give_input();
    if (!predictor_->step(final_turn(), seated() ? table_->complete() + options_.window : final_turn())) {
      if (options_.paced && seated() && !predictor_->may_have_ended()) endpoint_.statistics.stalls += due;
      break;
    }
    if (!rushing && due > 0) --due;
  }
  return ran;
}

// A longer delay takes two inputs in one frame, and a shorter one none. So no input is lost or made up.
void Participant::give_input() {
  const std::int64_t skipped = predictor_->frame() - predictor_->turn();
  while (table_->last(*seat_) <= predictor_->turn() + endpoint_.statistics.input_delay) {
    Input input = handlers_.input ? handlers_.input(table_->last(*seat_) + 1 + skipped) : Input{};
    input.seats[0].absent = 0;
    // Once the first seat is in use, the others are only this machine's spare keys and pads.
    const auto is_used = [](const SeatInput& seat) {
      return (seat.held | seat.bounced) != 0 || seat.axes != SeatInput{}.axes;
    };
    used_first_seat_ = used_first_seat_ || is_used(input.seats[0]);
    if (!used_first_seat_ && std::ranges::any_of(input.seats, is_used)) {
      fail(
          "net::Handlers::input has given input in another seat. Put this machine's player into seats[0], "
          "whichever seat that player has in the game.");
    }
    own_.answer(input.seats[0]);
    give(input.seats[0]);
  }
}

// The delay covers all of the way to the farthest player but a frame or two, which are left to rollback. It
// changes seldom and by one frame, since players adapt to a steady delay.
void Participant::follow_round_trip() {
  if (options_.input_delay || endpoint_.now - last_change_of_delay_ < Seconds{1}) return;
  net::Statistics& statistics = endpoint_.statistics;
  const Seconds there_and_back = statistics.round_trip + std::chrono::milliseconds{roster_.farthest};
  const double one_way = there_and_back.count() / 2 * simulation_->world().frames_per_second();
  const double change = std::clamp(one_way - 1.5, 1.0, 8.0) - statistics.input_delay;
  if (std::abs(change) < 0.75) return;
  statistics.input_delay += change > 0 ? 1 : -1;
  last_change_of_delay_ = endpoint_.now;
}

// Who is ahead slows down. Who is behind speeds up only a little, enough for noise not to slow the game.
double Participant::fair_speed(double imbalance) noexcept {
  return std::clamp(1 - (imbalance / 50), 0.9, 1.01);
}

// What throws here does so again in the visit, if the frame is ever confirmed.
bool Participant::take_notes() {
  const Simulation& simulation = *simulation_;
  const std::int64_t frame = simulation.world().frame();
  while (!notes_.empty() && notes_.back().frame >= frame) notes_.pop_back();
  Notes& notes = notes_.emplace_back(Notes{frame});
  if (simulation_->inbox().waiting()) last_with_open_work_ = std::max(last_with_open_work_, frame);
  bool needs_visit = true;
  attempt(
      [&] {
        notes.entry = ledger_.entry_for(simulation);
        notes.checksum = recorder_->checksum_to_keep();
        needs_visit =
            simulation.checkpoint_frame() == frame || !simulation.requests().empty() ||
            frame <= last_with_open_work_ + 1 ||
            (handlers_.confirmed && (!handlers_.needs_confirmed || handlers_.needs_confirmed(simulation)));
      },
      [] {});
  return needs_visit;
}

void Participant::confirm(const Input& input, Deliveries deliveries, bool failed, bool visited) {
  Notes notes = std::move(notes_.front());
  notes_.pop_front();
  ledger_.add(notes.entry ? std::move(*notes.entry) : ledger_.entry_for(*simulation_));
  assert(ledger_.last_frame() == notes.frame && notes.frame == predictor_->confirmed_frame());
  if (!visited) return recorder_->add_earlier(input, deliveries, notes.checksum);
  recorder_->add(input, deliveries, failed);
  on_confirmed();
  const auto done = defer([this] { once_.clear(); });
  if (seat_ && !catching_up())
    once_ = own_.once({simulation_->requests(), predictor_->confirmed_turn()}, *table_, *seat_);
  leaving_ = leaving_ || std::ranges::count(once_, SeatRequest::Kind::leave, &SeatRequest::kind) > 0;
  if (handlers_.confirmed) handlers_.confirmed(*simulation_);
}

std::vector<SeatRequest> Participant::requests() const {
  std::vector<SeatRequest> all = once_;
  all.insert(all.end(), waiting_.begin(), waiting_.end());
  return all;
}

void Participant::at_confirmed_frame(const std::function<void()>& visit) {
  if (updating_) fail("A handler has called net::Session::at_confirmed_frame. Call it from your loop alone.");
  predictor_ ? predictor_->visit_confirmed(visit) : visit();
}

void Participant::leave() {
  leaving_ = true;
  if (!updating_) end(NetCode::left);
}

void Participant::end(NetCode code, std::string detail, std::optional<Divergence> divergence) {
  if (ending_ && (ending_->code != NetCode::finished || !divergence)) return;
  if (divergence) detail = divergence->what();
  ending_ = {kind_of(code), std::string{words_for(code)}, std::move(divergence), code, std::move(detail)};
  if (!predictor_) return;
  predictor_->drop_guesses();
  recorder_->finish();
}

void Participant::end_if_different(Comparison& comparison, const Connection& connection,
                                   const std::string& peer) {
  if (const std::optional<Divergence> picture = comparison.pictures.take_divergence(peer)) {
    if (!handlers_.picture_differs) return end(NetCode::desync, {}, picture);
    handlers_.picture_differs(*picture);
  }
  if (!comparison.differs()) return;
  if (!differs_since_) differs_since_ = endpoint_.now;
  const bool overdue = endpoint_.now - *differs_since_ > longest_search_for_difference;
  if (!comparison.explained() && !connection.parting() && !overdue) return;
  end(NetCode::desync, {}, comparison.divergence(peer));
}

Header Participant::header() const {
  if (!predictor_) return {};
  return {.confirmed = ledger_.last_frame(), .chain = ledger_.chain(ledger_.last_frame())};
}

Stop Participant::last_word() const {
  return {ending_->code, ending_->detail, ending_->divergence ? ending_->divergence->last_frame() : 0};
}

std::vector<std::size_t> Participant::empty_seats() const {
  std::vector<std::size_t> seats;
  for (std::size_t seat = 0; seat < roster_.names.size(); ++seat)
    if (!roster_.names[seat]) seats.push_back(seat);
  return seats;
}

std::vector<std::size_t> Participant::late_seats() const {
  std::vector<std::size_t> seats;
  if (ending_ || endpoint_.now - last_step_ < noticeable_stall) return seats;
  for (std::size_t seat = 0; seat < table_->players(); ++seat)
    if (seat != seat_ && table_->last(seat) == table_->complete()) seats.push_back(seat);
  return seats;
}

void Participant::notify(const std::string& text) const {
  if (handlers_.notice) handlers_.notice(text);
}

}  // namespace takt::detail::netplay
