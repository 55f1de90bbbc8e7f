#include "play/solo_play.hpp"

#include <algorithm>
#include <utility>

#include "platform/interrupts.hpp"
#include "takt/detail/saves/files.hpp"
#include "takt/skip.hpp"

namespace takt::host {

using namespace std::chrono_literals;

Update SoloPlay::update(Seconds elapsed, Frontend& frontend) {
  updating_ = true;
  const auto done = defer([this] { updating_ = false; });
  if (Interrupts::asked()) return {Motion::over};
  if (loader.loading() || loader.rebuilt()) {
    frontend.replace([this] { loader.loading() ? loader.load_on() : loader.reload(); });
    return {};
  }
  const Pace pace = flags_.headless ? Pace{.steps = 1} : pacer_.advance(elapsed);
  const Clock::time_point limit = Clock::now() + 12ms;
  for (int step = 0; step < pace.steps && motion_ != Motion::over && !loader.loading(); ++step)
    motion_ = advance(frontend, limit);
  const float blend = motion_ == Motion::backwards ? 1 - pace.blend : pace.blend;
  return {motion_, motion_ == Motion::still ? 1 : blend, pace.dropped};
}

Motion SoloPlay::advance(Frontend& frontend, Clock::time_point limit) {
  const Motion wanted = frontend.wanted_motion();
  const bool rewinds = wanted == Motion::backwards;
  rewind_refused_ = rewind_refused_ && rewinds;
  if (wanted == Motion::forwards || rewind_refused_) return step_on(frontend);
  static_cast<void>(machine_.player.mapper.take());  // what is pressed while the game stands is not saved up
  machine_.player.mapper.serve({});                  // the next live frame asks anew
  if (Mixer* mixer = machine_.mixer()) mixer->release_held();
  return rewinds && session().frame() > session().first_frame() ? step_back(frontend, limit) : Motion::still;
}

// The frames of a skip run unheard, as many as leave the window alive.
Motion SoloPlay::step_on(Frontend& frontend) {
  const Simulation& simulation = loader.simulation();
  for (const Clock::time_point limit = Clock::now() + 12ms; !over();) {
    const bool live = !session().replaying();
    const std::optional<Fault> fault = step(machine_.player.mapper.take());
    const bool skips = skipping(simulation.world());
    frontend.on_frame(live && !skips && !fault ? simulation.requests() : std::vector<SeatRequest>{});
    if (fault) return frontend.shows(*fault) ? Motion::still : Motion::over;
    check_sounds(simulation.audio(), machine_.game);
    if (Mixer* mixer = machine_.mixer())
      skips ? mixer->skip(simulation.audio()) : mixer->play(simulation.audio());
    if (!skips) return simulation.finished() ? Motion::over : Motion::forwards;
    if (Clock::now() > limit || loader.loading() || frontend.wanted_motion() != Motion::forwards)
      return Motion::still;
  }
  return Motion::over;
}

// Where the history has few snapshots, one step back takes many pictures. The game stands meanwhile. It
// passes over the time spent in menus.
Motion SoloPlay::step_back(Frontend& frontend, Clock::time_point limit) {
  const auto in_time = [&] { return Clock::now() < limit; };
  if (!in_time()) return motion_;
  try {
    const Simulation& simulation = loader.simulation();
    const auto paused = [&] {
      return simulation.in_menu() && simulation.last_played_frame() > session().first_frame();
    };
    if (!paused() && !session().try_seek(session().frame() - 1, in_time)) return Motion::still;
    if (paused() && !session().try_seek(simulation.last_played_frame(), in_time)) return Motion::still;
  } catch (const detail::SeekRefused& refusal) {
    detail::log_error(refusal.what());
    rewind_refused_ = true;
    return Motion::still;
  } catch (const RecordingStopped& error) {
    machine_.outputs.lose_recording(error);
  }
  frontend.on_frame({});
  return Motion::backwards;
}

std::optional<Fault> SoloPlay::step(const Input& live) {
  RunningGame& game = *loader.game();
  const World& world = game.simulation.world();
  std::optional<SaveStore>& store = machine_.store;
  machine_.outputs.open(game.simulation, &session());
  const std::int64_t frame = session().frame() + 1;
  Input input = machine_.input_for(frame, live);

  std::optional<Fault> fault;
  try {
    const auto lap = machine_.logic.lap();
    std::vector<Delivery> news = store ? store->news_for(session()) : std::vector<Delivery>{};
    if (before_frame && !session().replaying()) before_frame(input, news);
    session().step(input, std::move(news));
  } catch (const Fault& thrown) {
    machine_.reports.fail(fault.emplace(thrown), recording());
  } catch (const RecordingStopped& error) {
    machine_.outputs.lose_recording(error);
  } catch (const Error&) {
    if (flags_.check || !session().can_rewind() ||
        !game.refuses([&] { static_cast<void>(world.snapshot()); }))
      throw;
  }
  if (session().frame() != frame) return fault;

  if (store) store->serve(session());
  // The author learns of an escape now, and not from a player's first rollback.
  if (!machine_.options.shipping && !flags_.check && !game.refused &&
      frame % std::max(1, world.frames_per_second() / 2) == 0)
    game.refuses([&] { world.check_heap(); });
  machine_.outputs.add_frame(game.simulation);
  if (flags_.replay.empty())
    machine_.act_on(game.simulation, game.simulation.requests(), machine_.input.by_hand());
  if (fault) return fault;
  if (std::optional<Save> save = store ? store->take_load() : std::nullopt) loader.load(std::move(*save));
  return std::nullopt;
}

bool SoloPlay::over() const {
  const std::optional<std::int64_t> last = machine_.last_frame();
  return Interrupts::asked() || loader.simulation().finished() || (last && session().frame() >= *last) ||
         (!flags_.replay.empty() && !session().replaying());
}

View SoloPlay::view() const {
  if (const std::optional<float> progress = loader.progress())
    return {.simulation = loader.simulation(), .notice{"Loading", progress, true}};
  return {loader.simulation(), &session()};
}

void SoloPlay::autosave() {
  if (!machine_.store) return;
  updating_ || loader.loading() || machine_.reports.failed() ? machine_.store->finish()
                                                             : machine_.store->quit(session());
}

// After a fault some task is missing from the game, so the saves that there are stay as they are.
void SoloPlay::finish() {
  if (!loader.game()) return;  // the player did not wait for `--load`
  loader.stop_loading();
  const auto present = [this] {
    if (std::error_code unknown; loader.fell_back() && equivalent(flags_.load, flags_.save, unknown))
      keep_loaded_file();
    return Save::of(session());
  };
  machine_.write_saves(
      !machine_.reports.failed(), [this](SaveStore& store) { store.quit(session()); }, present);
  if (flags_.check && !picture_of(loader.simulation(), false).digest)
    detail::log_warning(
        "--check has left the picture out, as draw() throws or depends on more than the world.");
  machine_.outputs.open(loader.simulation(), &session());
  machine_.outputs.finish(loader.simulation(), &session());
}

// The game has gone on from less than the file holds, and a later version may yet load all of it.
void SoloPlay::keep_loaded_file() const {
  const std::filesystem::path copy = detail::unused_name(flags_.save, "kept");
  detail::replace_file(copy, Save::load(flags_.load).encode());
  detail::log_note("The save as it was is kept as " + copy.string() + ".");
}

void SoloPlay::close() {
  loader.stop_loading();
  if (!loader.game()) return;
  const Replay played = recording();
  loader.simulation().world().on_fault([&](const Fault& fault) { machine_.reports.fail(fault, played); });
  loader.close();
}

}  // namespace takt::host
