#include "playback.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <string>
#include <utility>

#include "interrupts.hpp"
#include "takt/detail/files.hpp"

namespace takt::host {

Playback::Playback(Game game, const Flags& flags, const Options& options)
    : Play(std::move(game), flags, options),
      history_(options.history),
      rewinds_(!flags.headless && (flags.rewind_key || options.make_overlay)),
      checks_heap_(!options.shipping && !flags.check) {
  if (flags.check && !options.make_guard)
    std::cerr << "This game has no host::Options::make_guard, so heap memory is checked only in part.\n";

  const Game listed = listed_game();
  if (!flags.replay.empty()) load_replay();

  std::optional<Save> save;
  if (!flags.load.empty()) save = Save::load(flags.load);
  ReplayHeader header{listed.name, flags.seed, listed.frames_per_second, WorldOptions{}.rules,
                      listed.version};
  if (replay_) header = replay_->header;
  try {
    if (save) {
      begin_load(listed, std::move(*save), flags.load.string());
    } else {
      timeline_ = fresh_timeline(listed, header);
      timeline_->begin(session_options());
    }
  } catch (const Fault& fault) {  // of the first scene
    throw Error{fault.what() + (save ? "" : "\n" + save_replay_of_fault({header}))};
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
    if (!waveform_ && due(flags().vcd))
      open_output([&] { waveform_.emplace(flags().vcd).sample(simulation().world()); });
    if (!trace_ && due(flags().trace))
      open_output([&] { trace_.emplace(flags().trace).follow(simulation().world()); });
    if (!recording_ && due(flags().record))
      recording_ = open_output([&] { timeline_->record(flags().record); });
  }
}

void Playback::load_replay() {
  replay_ = Replay::load(flags().replay);
  if (replay_->cut_off)
    std::cerr << flags().replay.string() << ": the replay is cut off. It is whole up to frame "
              << replay_->inputs.last_frame() << ".\n";
  if (flags().ignore_checksums) replay_->checksums.clear();
}

std::unique_ptr<Timeline> Playback::fresh_timeline(const Game& game, const ReplayHeader& header) {
  WorldOptions options = world_options();
  options.seed = header.seed;
  options.rules = header.rules;
  options.heap_rewinds = rewinds_ || checks_heap_ || flags().check;
  auto timeline = std::make_unique<Timeline>(game, options, flags().watch || (store() && game.prepare));
  name_controls(timeline->simulation);
  return timeline;
}

SessionOptions Playback::session_options() const {
  return {.rewind = rewinds_, .history = history_, .check = flags().check, .replay = replay_};
}

std::optional<Fault> Playback::step(const Input& live) {
  const auto running = enter_frame();
  open_outputs();
  const Input input = with_script(live, frame() + 1);
  std::optional<Fault> fault;
  const std::int64_t before = frame();
  try {
    const auto lap = logic.lap();
    store() ? store()->step(session(), input) : session().step(input);
  } catch (const Fault& thrown) {
    report(fault.emplace(thrown), session().recording());
  } catch (const RecordingStopped& error) {
    lose_output(error);
    recording_ = false;
  } catch (const Error&) {
    if (flags().check || !session().can_rewind() || timeline_->takes_snapshots()) throw;
    session().stop_rewinding();
  }
  if (checks_heap_ && frame() % std::max(1, simulation().game().frames_per_second / 2) == 0) check_heap();
  if (!flags().fingerprints.empty() && frame() > before) fingerprints_.add(simulation());
  if (waveform_ && !try_output([&] { waveform_->sample(simulation().world()); })) waveform_.reset();
  if (!replay_ && frame() > before) {
    player().serve(simulation().requests(), by_hand());
    drain();
  }
  if (store() && !fault) to_load_ = store()->take_load();
  return fault;
}

// The author learns of it now, and not from a player's first rollback.
void Playback::check_heap() {
  if (timeline_->refused) return;
  try {
    simulation().world().check_heap();
  } catch (const Error& refusal) {
    std::cerr << refusal.what() << '\n';
    timeline_->refused = true;
    if (session().can_rewind()) session().stop_rewinding();
  }
}

bool Playback::over() const {
  if (Interrupts::asked()) return true;
  if (loading()) return false;
  return simulation().finished() || (last_frame() && frame() >= *last_frame()) ||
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

void Playback::replace_timeline(const Game& game, const Replay& past, bool records) {
  Handover handover{timeline_};
  handover.next = fresh_timeline(game, past.header);
  Timeline& trial = *handover.next;
  trial.begin(session_options());
  if (records) trial.record(flags().record);
  if (const std::vector<Fault> faults = trial.session->catch_up(past); !faults.empty() && !faulted())
    throw Error{faults.front().what()};
  if (trial.simulation.finished()) throw Error{"With the new code the game is over by this frame."};
  handover.complete();
}

void Playback::begin_load(const Game& game, Save save, const std::string& source) {
  load_.emplace(timeline_);
  load_->handover.next = fresh_timeline(game, save.replay.header);
  load_->loader.emplace(simulation(), std::move(save), source);
}

// The first slice is longer, so that a short load shows no notice.
void Playback::load_on() {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point limit = Clock::now() + std::chrono::milliseconds{to_load_ ? 150 : 50};
  try {
    if (to_load_)
      begin_load(timeline_->simulation.game(), *std::exchange(to_load_, std::nullopt), "The slot");
    if (!load_->loader->advance([&] { return Clock::now() < limit; })) return;
    SessionOptions options = session_options();
    options.loaded = load_->loader->finish();
    load_->handover.next->begin(std::move(options));
  } catch (const std::exception& error) {
    if (!timeline_) throw;
    load_.reset();
    std::cerr << error.what() << '\n';
    store()->load_failed();
    return;
  }
  end_load();
}

void Playback::end_load() {
  load_->handover.complete();
  load_.reset();
  const LoadReport& report = timeline_->session_options.loaded->report;
  if (report.frames_lost > 0 || report.from_progress)
    std::cerr << "The input of the save, of version " << report.game_version
              << " of the game, no longer leads to the saved game. It goes on from its "
              << (report.from_progress ? "progress, " : "checkpoint, ") << report.frames_lost
              << " frames before.\n";
  if (report.unproven && !store()) std::cerr << words_for(SaveCode::unproven) << '\n';
  fell_back_ = fell_back_ || !timeline_->session_options.loaded->origin.whole();
  if (flags().frames && *flags().frames < frame())
    std::cerr << "The save is of frame " << frame()
              << ", so no frame is run: --frames counts from the start of the game.\n";
  if (recording_) recording_ = try_output([&] { timeline_->record(flags().record); });
  if (trace_) trace_->follow(simulation().world());
  static_cast<void>(player().mapper.take());  // what was pressed meanwhile is not saved up
}

Notice Playback::notice() const {
  return load_ ? Notice{"Loading", load_->loader->progress(), true} : Notice{};
}

// After a fault some task is missing from the game, so the saves that there are stay as they are.
void Playback::write_saves() {
  const bool whole = !faulted();
  if (store()) complain_of_failure([&] { whole ? store()->quit(session()) : store()->finish(); });
  pass_on_news();
  write_save(whole, [&] {
    if (std::error_code unknown; fell_back_ && equivalent(flags().load, flags().save, unknown))
      keep_loaded_file();
    return Save::of(session());
  });
}

// The game has gone on from less than the file holds, and a later version may yet load all of it.
void Playback::keep_loaded_file() const {
  const std::filesystem::path copy = detail::unused_name(flags().save, "kept");
  detail::replace_file(copy, Save::load(flags().load).encode());
  std::cerr << "The save as it was is kept as " << copy.string() << ".\n";
}

void Playback::autosave() {
  if (store()) in_frame() || loading() || faulted() ? store()->finish() : store()->quit(session());
}

void Playback::finish() {
  if (!timeline_) return;  // the player did not wait for `--load`
  load_.reset();
  write_saves();
  if (flags().check && !picture_of(simulation(), false).digest)
    std::cerr << "--check has left the picture out, as draw() throws or depends on more than the world.\n";
  if (!flags().fingerprints.empty()) fingerprints_.write(simulation(), flags().fingerprints);
  open_outputs();
  try_output([&] { session().finish(); });
  if (waveform_) try_output([&] { waveform_->flush(); });
  if (trace_) try_output([&] { trace_->finish(); });
}

void Playback::close() {
  load_.reset();
  if (!timeline_) return;
  const Replay played = session().recording();
  simulation().world().on_fault([&](const Fault& fault) { report(fault, played); });
  timeline_.reset();
}

}  // namespace takt::host
