#include "takt/session.hpp"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "exceptions.hpp"
#include "replay/try_recording.hpp"
#include "scenes/save_desk.hpp"
#include "takt/check.hpp"
#include "takt/detail/text.hpp"
#include "takt/simulation.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace {

void check_fit(const ReplayHeader& replay, const ReplayHeader& game) {
  if (replay.game != game.game)
    detail::fail("The replay is of the game " + detail::in_quotes(replay.game) + ", and this is " +
                 detail::in_quotes(game.game) + ".");
  if (replay.frames_per_second != game.frames_per_second) {
    detail::fail("The replay has " + std::to_string(replay.frames_per_second) +
                 " frames a second, and the game has " + std::to_string(game.frames_per_second) +
                 ". It was recorded by another version of the game.");
  }
  if (replay.seed != game.seed) {
    detail::fail("The replay has seed " + std::to_string(replay.seed) + ", and the world has " +
                 std::to_string(game.seed) + ". Make the world with the replay's seed.");
  }
}

}  // namespace

Session::Session(Simulation& simulation, SessionOptions options)
    : simulation_(&simulation),
      stepper_(options.check ? checked<Input>(simulation) : simulation),
      replay_(std::move(options.replay)),
      history_options_(options.history),
      record_(std::move(options.record)),
      first_rules_(simulation.world().rules()) {
  if (options.loaded) {
    Replay& past = options.loaded->past;
    if (replay_) detail::fail("A Session goes on from a save or plays a replay. Give it only one of them.");
    if (frame() != past.inputs.last_frame())
      detail::fail(
          "A Session goes on from where its SaveLoader ended. Make it before the simulation steps on.");
    start_ = std::move(past.header.start);
    first_rules_ = past.header.rules;
    past_ = std::move(past.inputs);
    checksums_ = std::move(past.checksums);
    arrival_ = detail::SaveDesk::arrival(options.loaded->report, options.loaded->leaves_menus);
    origin_ = std::move(options.loaded->origin);
  } else if (frame() != 0 && !(replay_ && replay_->header.start)) {
    detail::fail(
        "A Session records from the first frame. Make it before the simulation steps, or after a load set "
        "SessionOptions::loaded.");
  }
  if (replay_) {
    check_fit(replay_->header, header());
    switch_to(replay_->header.rules);
    if (options.ignore_checksums) replay_->checksums.clear();
    start_ = replay_->header.start;
    if (start_) simulation.resume(*start_);
  }
  begin(options.rewind);
}

// Starts the history and the recording at the present frame.
void Session::begin(bool rewind) {
  inputs_ = InputLog<Input>{frame()};
  if (rewind) history_.emplace(stepper_, history_options_);
  if (record_.empty()) return;
  writer_.emplace(record_, header());
  if (past_.last_frame() > past_.first_frame()) writer_->add_all(recording());
}

ReplayHeader Session::header() const {
  const Game& game = simulation_->game();
  const World& world = stepper_.world();
  return {game.name, world.seed(), world.frames_per_second(), first_rules_, game.version, start_};
}

Session::~Session() {
  while (writer_ || !pending_.empty()) detail::attempt([&] { finish(); }, detail::print_current_exception);
}

void Session::step(const Input& input) { step(input, {}); }

void Session::step(const Input& input, std::vector<Delivery> news) {
  const std::int64_t next = frame() + 1;
  const bool replayed = replaying();
  if (!replayed) {
    if (arrival_ && frame() == first_frame()) news.insert(news.begin(), *arrival_);
    std::ranges::move(stepper_.collect(), std::back_inserter(news));
  }
  const detail::Outcome outcome =
      replayed ? run(replay_->inputs.input(next), replay_->inputs.deliveries(next)) : run(input, news);
  if (replayed && outcome.advanced) verify();
  outcome.report(stepper_.world());
  throw_pending();
}

void Session::seek(std::int64_t frame) { try_seek(frame, {}); }

bool Session::try_seek(std::int64_t frame, const std::function<bool()>& go_on) {
  if (!history_) detail::fail("Session::seek() needs a history. Set SessionOptions::rewind.");
  if (!history_->try_seek(frame, go_on)) return false;
  write([](ReplayWriter& writer) { writer.flush(); });
  throw_pending();
  return true;
}

void Session::stop_rewinding() {
  if (!history_) return;
  inputs_ = history_->inputs();
  inputs_.truncate(frame());
  history_.reset();
}

std::vector<Fault> Session::catch_up(const Replay& past) {
  if (frame() == 0 && !replay_) {
    const bool switched = switch_to(past.header.rules);
    start_ = past.header.start;
    if (start_) simulation_->resume(*start_);
    if (!writer_) record_.clear();
    if (switched || start_) begin(can_rewind());
  }
  std::vector<Fault> faults;
  while (frame() < past.inputs.last_frame() && !simulation_->finished()) {
    detail::Outcome outcome = run(past.inputs.input(frame() + 1), past.inputs.deliveries(frame() + 1));
    if (outcome.exception) outcome.report(stepper_.world());
    if (outcome.fault) faults.push_back(std::move(*outcome.fault));
  }
  return faults;
}

void Session::finish() {
  write([&](ReplayWriter& writer) {
    writer.rewind(frame());
    writer.add_checksum(stepper_.world().checksum());
    writer.finish();
  });
  writer_.reset();
  throw_pending();
}

Replay Session::recording() const { return recording_from(start_); }

Replay Session::recording_since_checkpoint() const {
  Replay replay = recording_from(simulation_->checkpoint());
  replay.header.rules = stepper_.world().rules();
  return replay;
}

Replay Session::recording_from(std::optional<Checkpoint> start) const {
  const std::int64_t first = start ? start->frame : 0;
  Replay replay{
      header(), InputLog<Input>{first}, {checksums_.lower_bound(first), checksums_.upper_bound(frame())}};
  replay.header.start = std::move(start);
  replay.inputs.append(past_, past_.last_frame());
  replay.inputs.append(inputs(), std::min(frame(), last_frame()));
  replay.checksums[frame()] = stepper_.world().checksum();
  return replay;
}

detail::Outcome Session::run(const Input& input, Deliveries deliveries) {
  if (!history_ && frame() != inputs_.last_frame())
    detail::fail("The world is not as its Session left it. Step and seek only through the Session.");
  const auto step = [&] { history_ ? history_->step(input, deliveries) : stepper_.step(input, deliveries); };
  detail::Outcome outcome = detail::Outcome::of(stepper_.world(), std::cref(step));
  if (outcome.advanced) record(input, deliveries, outcome.failed());
  return outcome;
}

void Session::record(const Input& input, Deliveries deliveries, bool failed) {
  if (!history_) inputs_.push(input, deliveries);
  const World& world = stepper_.world();
  checksums_.erase(checksums_.lower_bound(frame()), checksums_.end());
  const bool summed = failed || frame() % world.frames_per_second() == 0;
  if (summed) checksums_[frame()] = world.checksum();

  write([&](ReplayWriter& writer) {
    writer.rewind(frame() - 1);
    writer.add(input, deliveries);
    if (summed) writer.add_checksum(checksums_[frame()]);
  });
}

// A program from before there were rules makes its world without them.
bool Session::switch_to(Rules rules) noexcept {
  const bool differ = std::exchange(detail::runtime_of(simulation_->world()).state->rules, rules) != rules;
  first_rules_ = rules;
  switched_rules_ = switched_rules_ || differ;
  return differ;
}

void Session::verify() {
  auto& expected = replay_->checksums;
  const auto found = expected.find(frame());
  const bool ends_early = simulation_->finished() && replaying() && !expected.empty();
  if (!ends_early && (found == expected.end() || found->second == stepper_.world().checksum())) return;

  const auto next = expected.lower_bound(frame());
  const std::int64_t first = next == expected.begin() ? first_frame() + 1 : std::prev(next)->first + 1;
  expected.clear();
  const std::uint32_t recorded = replay_->header.game_version;
  const std::uint32_t version = simulation_->game().version;
  const std::string message =
      "The replay diverges in frames " + std::to_string(first) + " to " + std::to_string(frame()) +
      (ends_early ? ": the game has finished, and the recording goes on."
                  : ": the checksum is not the recorded one.") +
      (recorded != version ? " It was recorded by version " + std::to_string(recorded) +
                                 " of the game, and this is version " + std::to_string(version) + "."
                           : " Either the game has changed since, or it depends on state outside the world, "
                             "which --check or SessionOptions::check finds.") +
      (switched_rules_
           ? " Or its first scene entered under other rules: set WorldOptions::rules to the replay's."
           : "");
  defer_error([&] { detail::raise(Divergence{message, first, frame()}); });
}

template <class Fn>
void Session::defer_error(Fn fn) {
  detail::attempt(fn, [&] { pending_.push_back(std::current_exception()); });
}

template <class Fn>
void Session::write(Fn fn) {
  if (!writer_) return;
  if (const std::exception_ptr error = detail::try_recording([&] { fn(*writer_); })) {
    pending_.push_back(error);
    writer_.reset();
  }
}

void Session::throw_pending() {
  if (pending_.empty()) return;
  const std::exception_ptr error = std::move(pending_.front());
  pending_.pop_front();
  std::rethrow_exception(error);
}

}  // namespace takt
