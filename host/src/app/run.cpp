#include "app/run.hpp"

#include <iostream>
#include <utility>

#include "files/folders.hpp"
#include "files/output_files.hpp"
#include "net/plays.hpp"
#include "platform/interrupts.hpp"

namespace takt::host {
namespace {

void log_failure_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    detail::log_error(error.what());
  }
}

}  // namespace

Run::Run(Game game, Flags flags, Options options, const std::string& program)
    : machine_(std::move(game), std::move(flags), std::move(options)), play_(play_for(machine_)) {
  std::vector<std::filesystem::path> own =
      own_files(play_->view().simulation.game(), machine_.options, program);
  for (const std::filesystem::path& file : machine_.players_files()) own.push_back(file);
  check_outputs(flags_, own);
  screenshots_.emplace(machine_.game, machine_.options.font);
  load_icon(machine_.game);
  if (flags_.headless) {
    if (!machine_.game.clips.empty() || !machine_.game.tracks.empty())
      const Speaker loads_them{machine_.game, Speaker::Output::none};
    return;
  }
  window_.emplace(machine_, *play_, timer_);
  machine_.speaker.emplace(machine_.game, Speaker::Output::device);
  obey_settings();
  window_->draw(1);
  last_chance_.emplace([this] { store_progress(); });
  if constexpr (browser::present) browser::answer_with(calls_of_the_page());
  timer_.lap();
}

Run::~Run() {
  if constexpr (browser::present) browser::answer_with({});
}

bool Run::tick() {
  try {
    leaving_ = leaving_ || !(window_ ? play_in_window() : play_headless());
    if (!leaving_ || play_->keep_up(timer_.lap(), true)) return true;
  } catch (const std::exception& error) {  // as from a scene's `draw`
    if (machine_.store) log_failure_of([&] { machine_.store->abandon(); });
    const View view = play_->view();
    const bool of_the_game = flags_.for_player || dynamic_cast<const Fault*>(&error);
    if (!of_the_game || view.simulation.world().frame() == 0 || view.notice.progress) throw;
    machine_.reports.fail(error, play_->recording());
    return false;
  }
  finish();
  return false;
}

// A page gets its packets only between ticks.
bool Run::play_headless() {
  for (Frontend unseen;;) {
    const Motion motion = play_->update(timer_.lap(), unseen).motion;
    if (motion == Motion::over) return false;
    if (motion == Motion::still && play_->view().company.connected) return true;
  }
}

bool Run::play_in_window() {
  if constexpr (browser::present) {
    if (browser::tick_is_unseen()) return play_->keep_up(timer_.lap(), false), true;
  }
  if (!window_->handle_events() || Interrupts::asked()) return false;
  if (over_) return machine_.speaker->finishing();

  const Update update = play_->update(timer_.lap(), *window_);
  dropped_ += update.dropped;
  obey_settings();
  over_ = update.motion == Motion::over;
  if (!over_) {
    window_->draw(update.blend);
  } else if (const Simulation& simulation = play_->view().simulation; simulation.finished()) {
    machine_.speaker->finish(simulation.audio());
  }
  return !over_ || machine_.speaker->finishing();
}

void Run::obey_settings() {
  const Settings& settings = machine_.player.mapper.settings();
  machine_.speaker->set_volumes(settings.get(setting::music_volume), settings.get(setting::effects_volume));
  machine_.player.store_soon();
}

void Run::store_progress() {
  if (window_) window_->recall_stand_in();
  log_failure_of([&] {
    play_->autosave();
    machine_.player.store();
  });
}

browser::Calls Run::calls_of_the_page() {
  browser::Calls calls{.work_on_files = [this] {
    machine_.player.store_soon();
    if (machine_.store) machine_.store->poll();
  }};
  calls.uses_key = [this](const SDL_Keysym& key) { return window_ && window_->devices().uses(key); };
  if (!machine_.store) return calls;
  if constexpr (browser::present) {
    calls.export_saves = [this] {
      store_progress();
      machine_.store->export_saves(browser::hand_out_saves);
    };
  }
  calls.import_saves = [this](std::string bytes) { machine_.store->import_saves(std::move(bytes)); };
  return calls;
}

void Run::finish() {
  if (window_ && flags_.timing) detail::log_note("drawing: " + window_->drawing.text());
  if (dropped_ > Seconds{0.1})
    detail::log_warning("The game could not keep up, and dropped " + std::to_string(dropped_.count()) +
                        " s.");
  last_chance_.reset();
  window_.reset();
  machine_.speaker.reset();
  play_->finish();

  const Simulation& simulation = play_->view().simulation;
  try {
    if (machine_.content_revision > 0) screenshots_.emplace(machine_.game, machine_.options.font);
    if (!flags_.screenshot.empty()) screenshots_->save_png(simulation, flags_.screenshot);
  } catch (const Fault& fault) {
    machine_.reports.fail(fault, play_->recording());
  }
  if (flags_.timing) detail::log_note("logic: " + machine_.logic.text());
  const std::string result = result_line(simulation.world().frame(), simulation.world().checksum());
  play_->close();
  if (!flags_.headless) return;
  Interrupts::pass_on();  // the run is not whole, so it has no result
  if (!machine_.reports.failed() && !(std::cout << result << std::flush))
    throw Error{"Standard output cannot be written."};
}

}  // namespace takt::host
