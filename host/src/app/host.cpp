#include "takt/host.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>

#include "app/run.hpp"
#include "explore/explore.hpp"
#include "files/folders.hpp"
#include "files/output_files.hpp"
#include "platform/interrupts.hpp"
#include "platform/loop.hpp"
#include "platform/message_box.hpp"

namespace takt::host {
namespace {

// A game sets itself up in `main`, where nothing catches an `Error`. Until it runs, one ends the program as
// any other mistake does: with its message, and the status 1.
void end_on_early_error();
const std::terminate_handler systems_handler = std::set_terminate(end_on_early_error);

void end_on_early_error() {
  try {
    if (std::current_exception()) throw;
  } catch (const Error& error) {
    detail::log_error(error.what());
    std::fflush(nullptr);
    std::_Exit(1);
  } catch (...) {
    systems_handler();
  }
  systems_handler();
}

/// Starts what the flags ask for, and turns how it ends into an exit status. It lies on the heap, since in a
/// browser it outlives `main`.
struct Application {
  /// Gives the exit status once there is one.
  std::optional<int> tick() {
    std::string report;
    bool output_lost = false;
    try {
      if (!running) {
        complete_options();
#ifndef TAKT_SHIPPING
        if (flags.explore) return explore_game();
#endif
        running.emplace(game, flags, options, program);
      }
      if (running->tick()) return std::nullopt;
      report = running->machine().reports.failures();
      output_lost = running->machine().outputs.any_lost();
    } catch (const std::exception& error) {
      detail::log_error(error.what());
      report = error.what() + std::string{"\n"};
    }
    running.reset();
    interrupts.reset();
    if (report.empty()) return output_lost && !flags.for_player ? 1 : 0;
    if (flags.for_player) show_message_box(game.name, report);
    return 1;
  }

  void complete_options() {
    interrupts.emplace();
    locate_files(game, options);
    if (flags.bindings.empty()) flags.bindings = options.bindings_file;
    if (flags.scenes.empty()) flags.scenes = options.scenes_file;
    if (options.shipping && !options.keep_overlay) options.make_overlay = nullptr;
    if (!flags.bindings.empty()) game.bindings = load_bindings(flags.bindings, game.bindings);
  }

#ifndef TAKT_SHIPPING
  int explore_game() {
    if (!flags.scenes.empty()) game.scenes = load_scenes(flags.scenes, game.scenes);
    check_outputs(flags, own_files(game, options, program));
    return explore(game, flags, options);
  }
#endif

  Game game;
  Flags flags;
  Options options;
  std::string program;
  std::optional<Interrupts> interrupts{};
  std::optional<Run> running{};
};

}  // namespace

int run(const Game& game, int argc, const char* const* argv, const Options& options) {
  if (std::get_terminate() == end_on_early_error) std::set_terminate(systems_handler);
  std::variant<Flags, int> parsed = parse_flags(game, options, argc, argv);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");  // SDL's only queue an event, which a stuck game never reads
  SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");  // or Windows would stretch the picture
  SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
  SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");  // a finger on a control is no click
  const auto application =
      std::make_shared<Application>(game, std::get<Flags>(parsed), options, argc > 0 ? argv[0] : "");
  return loop([application] { return application->tick(); });
}

}  // namespace takt::host
