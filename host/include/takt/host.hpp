#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "takt/executor.hpp"
#include "takt/explorer/hints.hpp"
#include "takt/game.hpp"
#include "takt/heap_guard.hpp"
#include "takt/history.hpp"
#include "takt/host/drain.hpp"
#include "takt/host/files.hpp"
#include "takt/scene.hpp"
#include "takt/takt.hpp"

namespace takt::host {

class Overlay;
struct OverlayContext;

/// `with_tools` of <takt/host/tools.hpp> fills in the functions.
struct Options {
  std::filesystem::path font{};           ///< a TrueType file. By default, DejaVu Sans Bold
  std::filesystem::path bindings_file{};  ///< the default for `--bindings`
  std::filesystem::path scenes_file{};    ///< the default for `--scenes`
  /// Serves `--threads`, as `takt::make_tbb_executor` does. Without it, all work runs on one thread.
  std::function<std::unique_ptr<Executor>(int threads)> make_executor{};
  /// Serves `--check`, and finds a shared library's memory in play: link `takt::guard`, and give
  /// `std::make_shared<takt::HeapGuard>()`.
  std::function<std::shared_ptr<HeapGuard>()> make_guard{};
  /// Adds a tool to the window; see <takt/host/sdl.hpp>.
  std::function<std::shared_ptr<Overlay>(const OverlayContext&)> make_overlay{};
  ExploreHints explore_hints{};

  HistoryOptions history{};                                ///< for the rewind key and the inspector
  std::size_t memory_limit = WorldOptions{}.memory_limit;  ///< of the game's world
  /// Makes the player's version, as docs/shipping.md describes: no rewind key and no overlay, a fresh seed in
  /// a window, files beside the program, faults in a message box, and unknown arguments ignored.
  /// It is the default in a build by `./package`, which defines `TAKT_SHIPPING`.
#ifdef TAKT_SHIPPING
  bool shipping = true;
#else
  bool shipping = false;
#endif
  bool keep_rewind = false;   ///< with `shipping`: Backspace still runs time backwards
  bool keep_overlay = false;  ///< with `shipping`: overlays, and so the inspector, are still used
  /// In a window, keeps the player's settings and bindings in the player's folder. `shipping` does so too.
  bool keep_settings = false;
  /// In a window, keeps the slots of `saves()` in the player's folder, and autosaves. A game with
  /// `Game::resume` does so too.
  bool keep_saves = false;
  /// Your own words for what the host tells the player about saves, in place of `takt::words_for`. Give an
  /// empty text for what your game shows by itself.
  std::function<std::string(SaveCode)> save_words{};
  /// The same for how a shared game has ended.
  std::function<std::string(NetCode)> net_words{};

  /// Run after each live frame: not for a replay, and not for a frame that is only run again.
  std::vector<Drain> drains{};
};

/// Plays a game as the command line says, by default in a window, and gives the status for `main` to return.
/// It reports bad input and faults in the log. docs/host.md lists the flags.
[[nodiscard]] int run(const Game& game, int argc, const char* const* argv, const Options& options = {});

}  // namespace takt::host
