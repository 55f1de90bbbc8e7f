#include "takt/host.hpp"

#include <exception>
#include <iomanip>
#include <iostream>
#include <optional>
#include <sstream>

#include "command_line.hpp"
#include "folders.hpp"
#include "icon.hpp"
#include "interrupts.hpp"
#include "message_box.hpp"
#include "output_files.hpp"
#include "playback.hpp"
#include "renderer.hpp"
#include "speaker.hpp"
#include "takt/host/files.hpp"
#include "window.hpp"

namespace takt::host {
namespace {

// A missing or broken clip is an error here too, so that a test finds it.
void play_headless(Playback& playback) {
  const Game& game = playback.simulation().game();
  if (!game.clips.empty() || !game.tracks.empty()) const Speaker loads_them{game, Speaker::Output::none};
  while (!playback.over() && !playback.faulted()) {
    playback.step(playback.player().mapper.take());
    check_sounds(playback.simulation().audio(), game);
  }
}

// All that the game reads of its own accord.
std::vector<std::filesystem::path> own_files(Game game, Options options, const char* program) {
  std::vector<std::filesystem::path> files{program,
                                           program_folder() / std::filesystem::path{program}.filename()};
  for (const std::filesystem::path* file : named_files(game, options)) files.push_back(*file);
  for (const detail::NamedScene& scene : detail::SceneListAccess::all(game.scenes))
    if (scene.library) files.push_back(*scene.library);
  return files;
}

// Gives the report of its faults, which has been printed.
std::string play(Game game, const Flags& flags, const Options& options, const char* program) {
  if (!flags.bindings.empty()) game.bindings = load_bindings(flags.bindings, game.bindings);
  Playback playback{game, flags, options};

  // These find their faults now, not after an hour's run.
  std::vector<std::filesystem::path> own = own_files(playback.simulation().game(), options, program);
  own.push_back(playback.player().file());
  check_outputs(flags, own);
  Screenshots camera{game, options.font};
  load_icon(game);

  try {
    if (flags.headless) {
      play_headless(playback);
    } else {
      play_in_window(playback, flags, options);
    }
  } catch (const std::exception& error) {  // as from a scene's `draw`
    if (!options.shipping || flags.headless || playback.frame() == 0) throw;
    playback.report(error, playback.session().recording());
    return playback.faults();
  }
  playback.finish();
  if (flags.check && !playback.watched())
    std::cerr << "--check had no value to compare. Call takt::watch(name, value).\n";
  if (!flags.screenshot.empty()) camera.save_png(playback.simulation(), flags.screenshot);
  if (flags.timing) std::cerr << "logic: " << playback.logic << '\n';

  std::ostringstream result;
  result << "frame " << playback.frame() << " checksum " << std::hex << std::setfill('0') << std::setw(16)
         << playback.simulation().world().checksum() << '\n';
  playback.close();
  if (flags.headless) Interrupts::pass_on();  // the run is not whole, so it has no result
  if (playback.faulted()) return playback.faults();
  if (flags.headless && !(std::cout << result.str() << std::flush))
    throw Error{"Standard output cannot be written."};
  return {};
}

}  // namespace

int run(const Game& game, int argc, const char* const* argv, const Options& options) {
  std::variant<Flags, int> parsed = parse_flags(game, options, argc, argv);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  Flags& flags = std::get<Flags>(parsed);
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");  // SDL's only queue an event, which a stuck game never reads

  std::string report;
  try {
    const Interrupts interrupts;
    Game located = game;
    Options used = options;
    locate_files(located, used);
    if (flags.bindings.empty()) flags.bindings = used.bindings_file;
    if (flags.scenes.empty()) flags.scenes = used.scenes_file;
    if (used.shipping && !used.keep_overlay) used.make_overlay = nullptr;
    report = play(std::move(located), flags, used, argc > 0 ? argv[0] : "");
  } catch (const std::exception& error) {
    report = error.what() + std::string{"\n"};
    std::cerr << report;
  }
  if (report.empty()) return 0;
  if (options.shipping && !flags.headless) show_message_box(game.name, report);
  return 1;
}

}  // namespace takt::host
