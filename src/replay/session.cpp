#include "takt/session.hpp"

#include <iterator>
#include <string>
#include <utility>

#include "exceptions.hpp"
#include "takt/check.hpp"
#include "takt/detail/text.hpp"
#include "takt/simulation.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace {

ReplayHeader header_of(const Simulation& simulation) {
  const World& world = simulation.world();
  return {simulation.game().name, world.seed(), world.frames_per_second(), world.rules()};
}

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
      record_(std::move(options.record)) {
  if (frame() != 0)
    detail::fail("A Session records from the first frame. Make it before the simulation steps.");
  if (replay_) {
    check_fit(replay_->header, header_of(simulation));
    switch_to(replay_->header.rules);
  }
  if (options.rewind) history_.emplace(stepper_, options.history);
  if (!record_.empty()) writer_.emplace(record_, header_of(simulation));
}

Session::~Session() {
  while (writer_ || !pending_.empty()) detail::attempt([&] { finish(); }, detail::print_current_exception);
}

void Session::step(const Input& input) {
  const std::int64_t next = frame() + 1;
  const bool replayed = replaying();
  const detail::Outcome outcome = replayed
                                      ? run(replay_->inputs.input(next), replay_->inputs.deliveries(next))
                                      : run(input, stepper_.collect());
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
  if (frame() == 0 && !replay_ && switch_to(past.header.rules) && writer_)
    writer_.emplace(record_, header_of(*simulation_));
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

Replay Session::recording() const {
  Replay replay{header_of(*simulation_), inputs(), {checksums_.begin(), checksums_.upper_bound(frame())}};
  replay.inputs.truncate(frame());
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
  const bool differ = std::exchange(detail::runtime_of(simulation_->world()).rules, rules) != rules;
  switched_rules_ = switched_rules_ || differ;
  return differ;
}

void Session::verify() {
  auto& expected = replay_->checksums;
  const auto found = expected.find(frame());
  const bool ends_early = simulation_->finished() && replaying() && !expected.empty();
  if (!ends_early && (found == expected.end() || found->second == stepper_.world().checksum())) return;

  const auto next = expected.lower_bound(frame());
  const std::int64_t first = next == expected.begin() ? 1 : std::prev(next)->first + 1;
  expected.clear();
  const std::string message =
      "The replay diverges in frames " + std::to_string(first) + " to " + std::to_string(frame()) +
      (ends_early ? ": the game has finished, and the recording goes on."
                  : ": the checksum is not the recorded one.") +
      " Either the game has changed since, or it depends on state outside the world, which --check finds." +
      (switched_rules_
           ? " Or its first scene entered under other rules: set WorldOptions::rules to the replay's."
           : "");
  defer_error([&] { detail::raise(Divergence{message, first, frame()}); });
}

template <class Fn>
bool Session::defer_error(Fn fn) {
  const std::size_t before = pending_.size();
  detail::attempt(fn, [&] { pending_.push_back(std::current_exception()); });
  return pending_.size() > before;
}

template <class Fn>
void Session::write(Fn fn) {
  if (writer_ && defer_error([&] { fn(*writer_); })) writer_.reset();
}

void Session::throw_pending() {
  if (pending_.empty()) return;
  const std::exception_ptr error = std::move(pending_.front());
  pending_.pop_front();
  std::rethrow_exception(error);
}

}  // namespace takt
