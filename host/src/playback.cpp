#include "playback.hpp"

#include <iostream>
#include <string>
#include <utility>

#include "interrupts.hpp"

namespace takt::host {
namespace {

// A game may keep signals outside the arena. It then plays on, without a past.
bool takes_snapshots(const World& world) {
  try {
    static_cast<void>(world.snapshot());
    return true;
  } catch (const Error& refusal) {
    std::cerr << "Rewind is off. " << refusal.what() << '\n';
    return false;
  }
}

SessionOptions fitted_to(const World& world, SessionOptions options) {
  options.rewind = options.rewind && takes_snapshots(world);
  return options;
}

// A game that refuses snapshots has been told so, and is reloaded with its globals as they are.
std::optional<Snapshot> snapshot_if_allowed(const World& world) {
  try {
    return world.snapshot();
  } catch (const Error&) {
    return std::nullopt;
  }
}

Game keeping_prepared(Game game, std::optional<Snapshot>& prepared) {
  game.prepare = [prepare = std::move(game.prepare), &prepared](World& world) {
    if (prepare) prepare(world);
    if (!prepared) prepared = snapshot_if_allowed(world);
  };
  return game;
}

}  // namespace

Playback::Timeline::Timeline(Game game, const WorldOptions& world_options, SessionOptions options,
                             bool reloads)
    : simulation(reloads ? keeping_prepared(std::move(game), prepared) : std::move(game), world_options),
      session_options(fitted_to(simulation.world(), std::move(options))),
      session(std::in_place, simulation, session_options) {}

void Playback::Timeline::record(const std::filesystem::path& file) {
  SessionOptions recording = session_options;
  recording.record = file;
  try {
    session.emplace(simulation, std::move(recording));
  } catch (const Error&) {
    session.emplace(simulation, session_options);
    throw;
  }
}

Playback::Playback(Game game, const Flags& flags, const Options& options)
    : Play(std::move(game), flags, options),
      history_(options.history),
      rewinds_(!flags.headless && (flags.rewind_key || options.make_overlay)),
      world_options_(world_options()) {
  if (flags.check && options.make_guard) guard_ = options.make_guard();
  if (flags.check && !guard_)
    std::cerr << "This game has no host::Options::make_guard, so heap memory is not checked.\n";
  if (!guard_ && rewinds_ && options.detail_watch_heap) heap_watch_ = options.detail_watch_heap();

  if (!flags.replay.empty()) load_replay();
  const Game listed = listed_game();
  try {
    timeline_ = fresh_timeline(listed);
  } catch (const Fault& fault) {  // of the first scene
    throw Error{fault.what() +
                ("\n" + save_replay_of_fault({{listed.name, world_options_.seed, listed.frames_per_second,
                                               world_options_.rules}}))};
  }
  if (flags.watch) watch_.emplace(simulation().game().scenes);
}

// Files that hold something come last, so that a failure among the others leaves them alone.
void Playback::open_outputs() {
  if (std::exchange(outputs_open_, true)) return;
  for (const bool old : {false, true}) {
    const auto due = [&](const std::filesystem::path& file) {
      return !file.empty() && is_regular_file(file) == old;
    };
    if (!waveform_ && due(flags().vcd)) waveform_.emplace(flags().vcd).sample(simulation().world());
    if (!trace_ && due(flags().trace)) trace_.emplace(flags().trace).follow(simulation().world());
    if (!recording_ && due(flags().record)) {
      timeline_->record(flags().record);
      recording_ = true;
    }
  }
}

void Playback::load_replay() {
  replay_ = Replay::load(flags().replay);
  if (replay_->cut_off)
    std::cerr << flags().replay.string() << ": the replay is cut off. It is whole up to frame "
              << replay_->inputs.last_frame() << ".\n";
  world_options_.seed = replay_->header.seed;
  world_options_.rules = replay_->header.rules;
}

std::unique_ptr<Playback::Timeline> Playback::fresh_timeline(const Game& game) const {
  auto timeline = std::make_unique<Timeline>(
      game, world_options_,
      SessionOptions{.rewind = rewinds_, .history = history_, .check = flags().check, .replay = replay_},
      flags().watch);
  name_controls(timeline->simulation);
  return timeline;
}

std::optional<Fault> Playback::step(const Input& live) {
  open_outputs();
  const Input input = with_script(live, frame() + 1);
  std::optional<Fault> fault;
  const std::int64_t before = frame();
  try {
    const auto lap = logic.lap();
    session().step(input);
  } catch (const Fault& thrown) {
    report(fault.emplace(thrown), session().recording());
  } catch (const Error&) {
    if (flags().check || !session().can_rewind() || takes_snapshots(simulation().world())) throw;
    session().stop_rewinding();
  }
  if (flags().check && !watched_) watched_ = !simulation().world().readings().empty();
  if (waveform_) waveform_->sample(simulation().world());
  if (!replay_ && frame() > before) {
    player().mapper.serve(simulation().requests());
    drain();
  }
  return fault;
}

bool Playback::over() const {
  return Interrupts::asked() || simulation().finished() || (last_frame() && frame() >= *last_frame()) ||
         (replay_ && frame() >= replay_->inputs.last_frame());
}

void Playback::reload() {
  if (replay_) replay_->checksums.clear();  // they are the old code's
  const Replay past = session().recording();
  Game game;  // outlives an exception, whose code may lie in the new library
  try {
    game = listed_game();
    replace_timeline(game, past, false);
  } catch (const std::exception& error) {
    std::cerr << "The old code keeps running. " << error.what() << '\n';
    return;
  }
  // Only now, so that a failed reload leaves the recording as it was.
  if (recording_) replace_timeline(game, past, true);
  if (trace_) trace_->follow(simulation().world());
  std::cerr << "Reloaded in frame " << frame() << ".\n";
}

// Both worlds track the same globals. Each must find them as it left them, also as it ends, and the new one
// must start from their first values.
void Playback::replace_timeline(const Game& game, const Replay& past, bool records) {
  World& old = simulation().world();
  const std::optional<Snapshot> present = timeline_->prepared ? snapshot_if_allowed(old) : std::nullopt;
  std::unique_ptr<Timeline> fresh;
  std::optional<Snapshot> reached;
  {
    if (present) old.restore(*timeline_->prepared);
    const auto back = defer([&] {
      if (present) old.restore(*present);
    });
    std::unique_ptr<Timeline> trial = fresh_timeline(game);
    if (records) trial->record(flags().record);
    if (const std::vector<Fault> faults = trial->session->catch_up(past); !faults.empty() && !faulted())
      throw Error{faults.front().what()};
    if (trial->simulation.finished()) throw Error{"With the new code the game is over by this frame."};
    reached = snapshot_if_allowed(trial->simulation.world());
    fresh = std::move(trial);
  }
  timeline_ = std::move(fresh);
  if (reached) simulation().world().restore(*reached);
}

void Playback::finish() {
  if (flags().check && !watched_)
    std::cerr << "--check had no value to compare. Call takt::watch(name, value).\n";
  open_outputs();
  session().finish();
  if (waveform_) waveform_->flush();
  if (trace_) trace_->finish();
}

void Playback::close() {
  const Replay played = session().recording();
  simulation().world().on_fault([&](const Fault& fault) { report(fault, played); });
  timeline_.reset();
}

}  // namespace takt::host
