#pragma once

#include <SDL.h>

#include <filesystem>
#include <functional>

#include "takt/error.hpp"
#include "takt/net/statistics.hpp"
#include "takt/session.hpp"
#include "takt/simulation.hpp"

// The one header of Takt that names SDL's types. It changes with the major version of SDL.

namespace takt::host {

/// What an overlay works with. All of it lasts until the overlay is destroyed, or stays for a reload.
struct OverlayContext {
  SDL_Window* window;
  SDL_Renderer* renderer;
  Simulation& simulation;
  Session& session;
  std::filesystem::path font;
};

/// The same in a network game, which has no past to visit. The peers share one game, so an overlay only
/// reads.
struct NetworkOverlayContext {
  SDL_Window* window;
  SDL_Renderer* renderer;
  Simulation& simulation;
  std::function<net::Statistics()> statistics;
  std::filesystem::path font;
};

/// A tool that shares the game's window; see `Options::make_overlay` and `Options::make_network_overlay`.
class Overlay {
 public:
  Overlay() = default;
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
  virtual ~Overlay() = default;

  /// True keeps the event from the game.
  virtual bool handle(const SDL_Event& /*event*/) { return false; }
  /// Keeps the system's text input on. Say no while nothing is typed, or an input method may take the game's
  /// keys.
  virtual bool wants_text() { return true; }

  /// Asked before each step, but not in a network game.
  virtual bool may_step() { return true; }
  /// After each step, forwards or back.
  virtual void stepped() {}
  /// True if the overlay shows the fault. Otherwise the game ends, as a network game always does.
  virtual bool report(const Fault& /*fault*/) { return false; }

  /// The pixels to draw the game in.
  virtual SDL_Rect game_area(SDL_Rect whole) { return whole; }
  /// For each picture, after the game. It may seek.
  virtual void draw() {}

  /// Asked before a live reload replaces the simulation and the session. An overlay that says no is destroyed
  /// and made anew. One that says yes gets no other call until `reloaded` hands it the new ones.
  virtual bool stays_for_reload() { return false; }
  virtual void reloaded(const OverlayContext& /*context*/) {}
};

}  // namespace takt::host
