#include "takt/host.hpp"

#include <exception>
#include <iomanip>
#include <iostream>
#include <memory>
#include <optional>
#include <sstream>

#include "browser.hpp"
#include "command_line.hpp"
#include "early_errors.hpp"
#include "explore/explore.hpp"
#include "folders.hpp"
#include "icon.hpp"
#include "interrupts.hpp"
#include "last_chance.hpp"
#include "loop.hpp"
#include "message_box.hpp"
#include "net/network_play.hpp"
#include "output_files.hpp"
#include "playback.hpp"
#include "renderer.hpp"
#include "speaker.hpp"
#include "takt/host/files.hpp"
#include "utf8_path.hpp"
#include "window.hpp"

namespace takt::host {
namespace {

// A missing or broken clip is an error here too, so that a test finds it.
void play_headless(Play& play) {
  const Game& game = play.simulation().game();
  if (!game.clips.empty() || !game.tracks.empty()) const Speaker loads_them{game, Speaker::Output::none};
  while (!play.over() && !play.faulted()) {
    if (play.outdated()) play.renew();
    if (play.keep_time({}) || !play.ready()) continue;
    play.step(play.player().mapper.take());
    check_sounds(play.simulation().audio(), play.simulation().game());
  }
}

void print_failure_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
}

// All that the game reads of its own accord.
std::vector<std::filesystem::path> own_files(Game game, Options options, const char* program) {
  std::vector<std::filesystem::path> files{utf8_path(program),
                                           program_folder() / utf8_path(program).filename()};
  for (const std::filesystem::path* file : named_files(game, options)) files.push_back(*file);
  for (const detail::NamedScene& scene : detail::SceneListAccess::all(game.scenes))
    if (scene.library) files.push_back(*scene.library);
  return files;
}

/// A hosted game from its flags to its exit status. It lies on the heap, since in a browser it outlives
/// `main`.
class Run {
 public:
  Run(Game game, Flags flags, Options options, std::string program)
      : game_(std::move(game)),
        flags_(std::move(flags)),
        options_(std::move(options)),
        program_(std::move(program)) {}

  /// Gives the exit status once there is one.
  std::optional<int> tick() {
    std::string report;
    try {
#ifndef TAKT_SHIPPING
      if (flags_.explore) return explore_game();
#endif
      if (!play_) start();
      const std::optional<std::string> faults = play_on();
      if (!faults) return std::nullopt;
      report = *faults;
    } catch (const std::exception& error) {
      report = error.what() + std::string{"\n"};
      std::cerr << report;
    }
    if constexpr (browser::present) browser::answer_with({});
    last_chance_.reset();
    const bool output_lost = play_ && play_->output_lost();
    window_ = nullptr;
    camera_.reset();
    play_.reset();
    interrupts_.reset();
    if (report.empty()) return output_lost && !for_player() ? 1 : 0;
    if (for_player()) show_message_box(game_.name, report);
    return 1;
  }

 private:
  [[nodiscard]] bool for_player() const noexcept { return options_.shipping && !flags_.headless; }

  void locate() {
    interrupts_.emplace();
    locate_files(game_, options_);
    if (flags_.bindings.empty()) flags_.bindings = options_.bindings_file;
    if (flags_.scenes.empty()) flags_.scenes = options_.scenes_file;
    if (options_.shipping && !options_.keep_overlay) {
      options_.make_overlay = nullptr;
      options_.make_network_overlay = nullptr;
    }
    if (!flags_.bindings.empty()) game_.bindings = load_bindings(flags_.bindings, game_.bindings);
  }

#ifndef TAKT_SHIPPING
  int explore_game() {
    locate();
    if (!flags_.scenes.empty()) game_.scenes = load_scenes(flags_.scenes, game_.scenes);
    check_outputs(flags_, own_files(game_, options_, program_.c_str()));
    return explore(game_, flags_, options_);
  }
#endif

  void start() {
    locate();
    play_ = flags_.networked() ? play_over_network(game_, flags_, options_)
                               : std::make_unique<Playback>(game_, flags_, options_);

    // These find their faults now, not after an hour's run.
    std::vector<std::filesystem::path> own =
        own_files(play_->simulation().game(), options_, program_.c_str());
    own.push_back(play_->player().file());
    for (const std::filesystem::path& file : play_->save_files()) own.push_back(file);
    check_outputs(flags_, own);
    camera_.emplace(game_, options_.font);
    load_icon(game_);
    if (!flags_.headless) window_ = play_in_window(*play_, flags_, options_);
    if (window_) last_chance_.emplace([this] { store_progress(); });
    if constexpr (browser::present) browser::answer_with(calls_of_the_page());
  }

  void store_progress() {
    print_failure_of([&] {
      play_->autosave();
      play_->player().store();
    });
  }

  browser::Calls calls_of_the_page() {
    SaveStore* store = play_->store();
    browser::Calls calls{.work_on_files = [this, store] {
      play_->player().store_soon();
      if (store) store->poll();
    }};
    if (!store) return calls;
    if constexpr (browser::present) {
      calls.export_saves = [this, store] {
        store_progress();
        store->export_saves(browser::hand_out_saves);
      };
    }
    calls.import_saves = [store](std::string bytes) { store->import_saves(std::move(bytes)); };
    return calls;
  }

  // Once the play is over, gives the report of its faults, which has been printed.
  std::optional<std::string> play_on() {
    try {
      if (flags_.headless) play_headless(*play_);
      if (window_ && window_()) return std::nullopt;
    } catch (const std::exception& error) {  // as from a scene's `draw`
      if (play_->store()) print_failure_of([&] { play_->store()->abandon(); });
      const bool of_the_game = for_player() || dynamic_cast<const Fault*>(&error);
      if (!of_the_game || play_->frame() == 0 || play_->loading()) throw;
      play_->report(error, play_->recording());
      return play_->faults();
    }
    last_chance_.reset();
    window_ = nullptr;
    return finish();
  }

  std::string finish() {
    play_->finish();
    try {
      if (!flags_.screenshot.empty()) camera_->save_png(play_->simulation(), flags_.screenshot);
    } catch (const Fault& fault) {
      play_->report(fault, play_->recording());
    }
    if (flags_.timing) std::cerr << "logic: " << play_->logic << '\n';

    std::ostringstream result;
    result << "frame " << play_->frame() << " checksum " << std::hex << std::setfill('0') << std::setw(16)
           << play_->simulation().world().checksum() << '\n';
    play_->close();
    if (flags_.headless) Interrupts::pass_on();  // the run is not whole, so it has no result
    if (play_->faulted()) return play_->faults();
    if (flags_.headless && !(std::cout << result.str() << std::flush))
      throw Error{"Standard output cannot be written."};
    return {};
  }

  Game game_;
  Flags flags_;
  Options options_;
  std::string program_;
  std::optional<Interrupts> interrupts_;
  std::unique_ptr<Play> play_;
  std::optional<Screenshots> camera_;
  std::function<bool()> window_;
  std::optional<LastChance> last_chance_;
};

}  // namespace

int run(const Game& game, int argc, const char* const* argv, const Options& options) {
  leave_early_errors();
  std::variant<Flags, int> parsed = parse_flags(game, options, argc, argv);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");  // SDL's only queue an event, which a stuck game never reads

  return loop([run = std::make_shared<Run>(game, std::get<Flags>(std::move(parsed)), options,
                                           argc > 0 ? argv[0] : "")] { return run->tick(); });
}

}  // namespace takt::host
