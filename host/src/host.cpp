#include "takt/host.hpp"

#include <exception>
#include <iomanip>
#include <iostream>
#include <optional>
#include <sstream>

#include "command_line.hpp"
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
    playback.step({});
    check_sounds(playback.simulation().audio(), game);
  }
}

// False after a fault.
bool play(Game game, const Flags& flags, const Options& options) {
  if (!flags.bindings.empty()) game.bindings = load_bindings(flags.bindings, game.bindings);
  Playback playback{game, flags, options};

  // Both find their faults now, not after an hour's run.
  Screenshots camera{game, options.font};
  if (!flags.screenshot.empty()) camera.save_png(playback.simulation(), flags.screenshot);

  if (flags.headless) {
    play_headless(playback);
  } else {
    play_in_window(playback, flags, options);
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
  if (playback.faulted()) return false;
  if (flags.headless && !(std::cout << result.str() << std::flush))
    throw Error{"Standard output cannot be written."};
  return true;
}

}  // namespace

int run(const Game& game, int argc, const char* const* argv, const Options& options) {
  const std::variant<Flags, int> parsed = parse_flags(game, options, argc, argv);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  // SDL would turn Ctrl+C into an event, which a headless run never reads.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, std::get<Flags>(parsed).headless ? "1" : "0");
  try {
    return play(game, std::get<Flags>(parsed), options) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

}  // namespace takt::host
