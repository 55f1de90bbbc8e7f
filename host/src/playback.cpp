#include "playback.hpp"

#include <algorithm>
#include <cctype>
#include <iostream>
#include <string>
#include <utility>

#include "control_names.hpp"
#include "interrupts.hpp"
#include "takt/host/files.hpp"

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
    : game_(std::move(game)),
      flags_(flags),
      history_(options.history),
      memory_limit_(options.memory_limit),
      shipping_(options.shipping),
      rewinds_(!flags.headless && (flags.rewind_key || options.make_overlay)),
      drains_(options.drains),
      player_(game_, (options.keep_settings || options.shipping) && !flags.headless) {
  if (options.make_executor) executor_ = options.make_executor(flags.threads);
  if (!executor_ && flags.threads > 1)
    std::cerr << "This game has no host::Options::make_executor, so it uses one thread.\n";
  if (flags.check && options.make_guard) guard_ = options.make_guard();
  if (flags.check && !guard_)
    std::cerr << "This game has no host::Options::make_guard, so heap memory is not checked.\n";
  if (!guard_ && rewinds_ && options.detail_watch_heap) heap_watch_ = options.detail_watch_heap();

  load_input();
  try {
    timeline_ = fresh_timeline(game_with_listed_scenes());
  } catch (const Fault& fault) {  // of the first scene
    throw Error{fault.what() +
                ("\n" + save_replay_of_fault({{game_.name, flags_.seed, game_.frames_per_second, rules_}}))};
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
    if (!waveform_ && due(flags_.vcd)) waveform_.emplace(flags_.vcd).sample(simulation().world());
    if (!trace_ && due(flags_.trace)) trace_.emplace(flags_.trace).follow(simulation().world());
    if (!recording_ && due(flags_.record)) {
      timeline_->record(flags_.record);
      recording_ = true;
    }
  }
}

void Playback::load_input() {
  if (!flags_.script.empty()) script_ = Script::load(flags_.script, game_.bindings);
  if (!flags_.replay.empty()) {
    replay_ = Replay::load(flags_.replay);
    const std::int64_t end = replay_->inputs.last_frame();
    if (replay_->cut_off)
      std::cerr << flags_.replay.string() << ": the replay is cut off. It is whole up to frame " << end
                << ".\n";
    flags_.seed = replay_->header.seed;
    rules_ = replay_->header.rules;
    flags_.frames = std::min(flags_.frames.value_or(end), end);
  }
  if (!flags_.headless || flags_.frames) return;
  if (!script_) throw Error{"A headless run needs an end. Give it --frames, --script or --replay."};
  flags_.frames = script_->last_frame();
}

Game Playback::game_with_listed_scenes() const {
  Game game = game_;
  if (!flags_.scenes.empty()) game.scenes = load_scenes(flags_.scenes, game_.scenes);
  return game;
}

std::unique_ptr<Playback::Timeline> Playback::fresh_timeline(const Game& game) const {
  auto timeline = std::make_unique<Timeline>(
      game,
      WorldOptions{
          .seed = flags_.seed, .memory_limit = memory_limit_, .executor = executor_.get(), .rules = rules_},
      SessionOptions{.rewind = rewinds_, .history = history_, .check = flags_.check, .replay = replay_},
      flags_.watch);
  timeline->simulation.name_controls([this](Action action, std::size_t seat, std::optional<Device> device) {
    return player_.mapper.control_name(action, seat, device, name_in_layout);
  });
  return timeline;
}

std::optional<Fault> Playback::step(const Input& live) {
  open_outputs();
  Input input = live;
  if (script_) {
    const SeatInput typed = script_->at(frame() + 1).seats[0];
    input.seats[0].held |= typed.held;
    input.seats[0].bounced |= typed.bounced;
    if (typed.text[0] != '\0') input.seats[0].text = typed.text;
  }

  std::optional<Fault> fault;
  const std::int64_t before = frame();
  try {
    const auto lap = logic.lap();
    session().step(input);
  } catch (const Fault& thrown) {
    report(fault.emplace(thrown), session().recording());
  } catch (const Error&) {
    if (flags_.check || !session().can_rewind() || takes_snapshots(simulation().world())) throw;
    session().stop_rewinding();
  }
  if (flags_.check && !watched_) watched_ = !simulation().world().readings().empty();
  if (waveform_) waveform_->sample(simulation().world());
  if (!replay_ && frame() > before) {
    player_.mapper.serve(simulation().requests());
    for (const Drain& drain : drains_) drain(simulation());
  }
  return fault;
}

void Playback::report(const std::exception& fault, const Replay& leading_there) {
  const std::string text = fault.what() + ('\n' + save_replay_of_fault(leading_there)) + '\n';
  faults_ += text;
  std::cerr << text;
}

// Gives a line for the player.
std::string Playback::save_replay_of_fault(const Replay& replay) const {
  const std::string again = "To see it again: --replay ";
  if (replay_) return again + flags_.replay.string();
  std::string name = game_.name;
  std::ranges::replace_if(name, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; }, '-');
  try {
    const bool for_player = shipping_ && !flags_.headless;
    const std::filesystem::path folder = for_player ? player_folder(game_) : "";
    std::filesystem::path file = folder / (name + "-fault.replay");
    for (int copy = 2; exists(symlink_status(file)); ++copy)
      file = folder / (name + "-fault-" + std::to_string(copy) + ".replay");
    replay.save(file);
    return (for_player ? "To report it, send this file to the game's makers:\n" : again) + file.string();
  } catch (const std::exception& error) {
    return std::string{"No replay of it is saved. "} + error.what();
  }
}

bool Playback::over() const {
  return Interrupts::asked() || simulation().finished() || (flags_.frames && frame() >= *flags_.frames);
}

void Playback::reload() {
  if (replay_) replay_->checksums.clear();  // they are the old code's
  const Replay past = session().recording();
  Game game;  // outlives an exception, whose code may lie in the new library
  try {
    game = game_with_listed_scenes();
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
    if (records) trial->record(flags_.record);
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
