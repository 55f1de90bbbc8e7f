#include "takt/session.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/exceptions.hpp"
#include "scenes/save_protocol.hpp"
#include "takt/check.hpp"
#include "takt/detail/replay/replay_player.hpp"
#include "takt/simulation.hpp"

namespace takt {

using detail::ReplayPlayer;

Session::Session(Simulation& simulation, SessionOptions options)
    : simulation_(&simulation),
      stepper_(options.check ? checked<Input>(simulation) : simulation),
      options_(std::move(options)) {
  if (options_.loaded) {
    if (options_.replay)
      detail::fail("A Session goes on from a save or plays a replay. Give it only one of them.");
    if (frame() != options_.loaded->past.inputs.last_frame())
      detail::fail(
          "A Session goes on from where its SaveLoader ended. Make it before the simulation steps on.");
    begin(std::exchange(options_.loaded->past, {}));
  } else if (frame() != 0 && !(options_.replay && options_.replay->header.start)) {
    detail::fail(
        "A Session records from the first frame. Make it before the simulation steps, or after a load set "
        "SessionOptions::loaded.");
  } else if (options_.replay) {
    ReplayPlayer{simulation, *options_.replay}.check_fit();
    if (options_.ignore_checksums) options_.replay->checksums.clear();
    begin_with(*options_.replay);
  } else {
    begin({detail::header_of(simulation)});
  }
}

void Session::begin_with(const Replay& replay) {
  switched_rules_ = ReplayPlayer{*simulation_, replay}.adopt_rules();
  if (replay.header.start) simulation_->resume(*replay.header.start);
  begin({detail::header_of(*simulation_), InputLog<Input>{frame()}});
}

void Session::begin(Replay past) {
  first_frame_ = frame();
  recorder_.emplace(*simulation_, std::move(past), options_.rewind || options_.keep_all_input);
  if (options_.rewind) keyframes_.emplace(stepper_.world(), options_.history.memory_budget);
  if (!options_.record.empty()) recorder_->write_to(options_.record);
}

Session::~Session() {
  detail::attempt([&] { finish(); }, detail::log_current_exception);
}

void Session::step(const Input& input, std::vector<Delivery> news) {
  detail::Outcome outcome;
  if (replaying()) {
    const ReplayPlayer player{*simulation_, *options_.replay};
    outcome = player.step(std::bind_front(&Session::run, this));
    constexpr const char* hint =
        " Or its first scene entered under other rules: set WorldOptions::rules to the replay's.";
    if (outcome.advanced && !divergence_) divergence_ = player.divergence(switched_rules_ ? hint : "");
    if (divergence_) options_.replay->checksums.clear();
  } else {
    if (const LoadedGame* game = loaded(); game && frame() == first_frame_)
      news.insert(news.begin(), detail::SaveProtocol::arrival(game->report, game->leaves_menus));
    std::ranges::move(stepper_.collect(), std::back_inserter(news));
    outcome = run(input, news);
  }
  outcome.report(stepper_.world());
  report_rest();
}

detail::Outcome Session::run(const Input& input, Deliveries deliveries) {
  if (!keyframes_ && frame() != last_frame())
    detail::fail("The world is not as its Session left it. Step and seek only through the Session.");
  if (keyframes_) keyframes_->begin_frame();
  detail::Outcome outcome = attempt_frame(stepper_, input, deliveries);
  if (outcome.advanced) recorder_->add(input, deliveries, outcome.failed());
  if (keyframes_) keyframes_->end_frame(outcome, stepper_, recorder_->replay().inputs);
  return outcome;
}

// A call can throw only one error, so these may wait for the next.
void Session::report_rest() {
  if (divergence_) detail::raise(*std::exchange(divergence_, std::nullopt));
  recorder_->report_failure();
}

bool Session::try_seek(std::int64_t frame, const std::function<bool()>& go_on) {
  if (!keyframes_) detail::fail("Session::seek() needs a history. Set SessionOptions::rewind.");
  detail::check_frame("Session::seek()", frame, first_frame(), last_frame());
  if (!keyframes_->seek(frame, detail::rerun_of(stepper_, recorder_->replay().inputs), go_on)) return false;
  recorder_->flush();
  report_rest();
  return true;
}

void Session::stop_rewinding() {
  if (!std::exchange(options_.rewind, false)) return;
  keyframes_.reset();
  recorder_->drop_later_frames();
}

std::vector<Fault> Session::catch_up(const Replay& past) {
  if (frame() == 0 && !options_.replay) begin_with(past);
  std::vector<Fault> faults;
  for (const ReplayPlayer player{*simulation_, past}; player.has_next() && !simulation_->finished();) {
    detail::Outcome outcome = player.step(std::bind_front(&Session::run, this));
    if (outcome.exception) outcome.report(stepper_.world());
    if (outcome.fault) faults.push_back(std::move(*outcome.fault));
  }
  return faults;
}

void Session::record(const std::filesystem::path& file) {
  recorder_->write_to(file);
  options_.record = file;
}

void Session::finish() {
  if (!std::exchange(options_.record, {}).empty()) recorder_->finish();
  report_rest();
}

std::size_t Session::memory() const noexcept {
  return (keyframes_ ? keyframes_->memory() : 0) + recorder_->replay().inputs.memory();
}

}  // namespace takt
