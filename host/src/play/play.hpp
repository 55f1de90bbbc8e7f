#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "graphics/notice.hpp"
#include "takt/net/statistics.hpp"
#include "takt/session.hpp"
#include "takt/simulation.hpp"

namespace takt::host {

enum class Motion : std::uint8_t { still, forwards, backwards, over };

/// What has come of one `Play::update`.
struct Update {
  Motion motion = Motion::still;
  float blend = 1;    ///< for `Simulation::draw`
  Seconds dropped{};  ///< as the machine could not keep up
};

/// How a play stands towards other machines.
struct Company {
  bool connected = false;    ///< so `Play::keep_up` has work to do
  bool in_lobby = false;     ///< so the player may paste a link
  bool guest = false;        ///< so the invitation is also the way back in
  bool seat_wanted = false;  ///< a newcomer has been refused a seat that is kept for another

  bool operator==(const Company&) const = default;
};

/// What the player has asked of the host itself.
struct Wishes {
  std::string pasted{};
  bool frees_seats = false;
};

/// What there is to show. It is valid until `Frontend::replace`.
struct View {
  Simulation& simulation;
  Session* session = nullptr;                ///< only if the past can be visited
  const net::Statistics* network = nullptr;  ///< only in a network game
  Notice notice{};
  Company company{};
};

/// What a play asks of whoever shows it. These answers are a headless run's, and a window has its own.
class Frontend {
 public:
  virtual ~Frontend() = default;

  /// Which way the player or a tool wants time to go. A network game does not ask.
  [[nodiscard]] virtual Motion wanted_motion() { return Motion::forwards; }
  /// The simulation stands at a frame that no input can change, and these are its requests to this machine.
  virtual void on_frame(std::span<const SeatRequest> /*requests*/) {}
  /// Whether `on_frame` has work also in a frame without requests.
  [[nodiscard]] virtual bool wants_frames() const { return false; }
  /// True if it shows the fault, so that the run need not end.
  [[nodiscard]] virtual bool shows(const Fault& /*fault*/) { return false; }
  /// Calls `change`, which gives the play another `View` and may take long.
  virtual void replace(const std::function<void()>& change) { change(); }
  /// Since the last call.
  [[nodiscard]] virtual Wishes take_wishes() { return {}; }
  /// Puts the link of the view's simulation on the clipboard.
  virtual void copy_invitation() {}
};

/// One game on a `Machine`, alone or over a network. The loop calls `update` until it is over, then
/// `keep_up` until that is false, and then `finish` and `close`. An exception ends the run.
class Play {
 public:
  virtual ~Play() = default;

  /// Runs the frames that are due. A headless run has no pace, and ignores the time.
  virtual Update update(Seconds elapsed, Frontend& frontend) = 0;
  /// Keeps a network game going while nothing can be shown, perhaps on another thread, or else `leaves` it.
  /// It changes no `View`. False if no connection is open.
  virtual bool keep_up(Seconds /*elapsed*/, bool /*leaves*/) { return false; }
  [[nodiscard]] virtual View view() const = 0;
  /// Leads to the present frame, or to the last that is confirmed.
  [[nodiscard]] virtual Replay recording() const = 0;
  /// Autosaves as on quit, though the run may go on. A failure is an `Error`.
  virtual void autosave() = 0;
  /// Saves, and closes the files that the run writes.
  virtual void finish() = 0;
  /// Ends the game, whose scenes may still fail as they leave. Call nothing after it.
  virtual void close() = 0;
};

}  // namespace takt::host
