#pragma once

#include <SDL.h>

#include <filesystem>

#include "takt/error.hpp"
#include "takt/net/statistics.hpp"
#include "takt/session.hpp"
#include "takt/simulation.hpp"

// The one header of Takt that names SDL's types. It changes with the major version of SDL.

namespace takt::host {

/// What an overlay works with. All of it is valid until the overlay is destroyed or, if `stays_for_reload`
/// returns true, until the reload.
struct OverlayContext {
  SDL_Window* window;
  SDL_Renderer* renderer;
  Simulation& simulation;
  /// Null in a network game. All players must see the same game, so there an overlay must not change it.
  Session* session;
  std::filesystem::path font;
  const net::Statistics* network;  ///< null on this machine alone
};

/// A tool that shares the game's window; see `Options::make_overlay`.
class Overlay {
 public:
  Overlay() = default;
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
  virtual ~Overlay() = default;

  /// Return true to hide the event from the game.
  virtual bool handle(const SDL_Event& /*event*/) { return false; }
  /// Whether the system's text input should be on. Return false while the user is not typing, or an input
  /// method (IME) may swallow the game's keys.
  virtual bool wants_text() { return true; }

  /// Called before each step, except in a network game. Return false to hold the game still.
  virtual bool may_step() { return true; }
  /// After each step, forwards or back. In a network game, for each confirmed frame, with the world at it.
  virtual void stepped() {}
  /// Return false while `stepped` has nothing to do, and a network game need not go back to each frame.
  [[nodiscard]] virtual bool wants_steps() const { return true; }
  /// Return true if the overlay shows the fault. Otherwise the game ends. A network game ends either way.
  virtual bool report(const Fault& /*fault*/) { return false; }

  /// Returns the part of the window, in pixels, in which to draw the game.
  virtual SDL_Rect game_area(SDL_Rect whole) { return whole; }
  /// Called for each picture, after the game is drawn. It may call `Session::seek`.
  virtual void draw() {}

  /// Called before a load or a live reload replaces the simulation and the session. If it returns false, the
  /// overlay is destroyed and made again. If true, its next call is `reloaded`, with the new simulation and
  /// session.
  virtual bool stays_for_reload() { return false; }
  virtual void reloaded(const OverlayContext& /*context*/) {}
};

}  // namespace takt::host
