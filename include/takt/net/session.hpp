#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "takt/audio.hpp"
#include "takt/checkpoint.hpp"
#include "takt/divergence.hpp"
#include "takt/input.hpp"
#include "takt/net/link.hpp"
#include "takt/net/statistics.hpp"
#include "takt/pacer.hpp"
#include "takt/replay.hpp"
#include "takt/seat_request.hpp"

namespace takt {
class Simulation;
}

namespace takt::detail::netplay {
class Participant;
}

namespace takt::net {

/// A value out of its range is an `Error`.
struct Options {
  /// For the listener: 2 to 4, itself included.
  std::size_t players = 2;
  /// For the listener: the most spectators at once, up to 64.
  std::size_t max_spectators = 8;
  /// For a joiner: watch, and take no seat.
  bool spectate = false;

  /// Frames from a press to its effect, 0 to 15. With none, it follows the round trip.
  std::optional<int> input_delay{};
  /// The most frames to run on guesses before the game stalls, 0 to 60.
  int window = 8;
  /// A peer is gone when packets have not passed both ways for this long.
  Seconds timeout{30};
  /// Without this, frames run as fast as input comes, as a headless run wants.
  bool paced = true;

  /// The game ends for all on this frame, or on the earliest that a player has named at the start.
  /// One who comes later, or only watches, leaves on it.
  std::optional<std::int64_t> last_frame{};
  /// A replay file to write the confirmed frames to, if not empty. It is opened when the first frame is due.
  /// If it cannot be written, `update` throws a `RecordingStopped` once, and the session can go on.
  std::filesystem::path record{};
  /// As `SessionOptions::keep_all_input`. The listener keeps what a late joiner needs either way.
  bool keep_all_input = false;

  /// For the listener: the game starts from this checkpoint, and not from the first scene. Its value and its
  /// `game_version` are enough. The value may take `start_limit` bytes.
  std::optional<Checkpoint> start{};
  /// For the listener. If false, the game waits for `Session::start`.
  bool starts_when_full = true;
  /// For the listener of a paced game: it waits this long for a silent player, and then plays on without that
  /// player until packets come again.
  Seconds patience{1};
  std::string name{};  ///< of this player, for `Session::players`. It is cut to 64 bytes
  /// For a joiner: a secret number that is the same when this player comes back. A seat is kept for the
  /// number that it was given to.
  std::uint64_t identity = 0;

  static constexpr std::size_t start_limit = std::size_t{1} << 20U;
};

/// How a session reaches the loop. `update` calls them, and any may be empty. None may change the world, and
/// to call `update` from one is an `Error`.
struct Handlers {
  /// The local player's input for a frame to come: its first seat. See `InputMapper::take`.
  std::function<Input(std::int64_t frame)> input{};
  /// Gets each sound of `Audio::play` once, however often its frame runs. Read notes and music from the
  /// simulation after `update`.
  std::function<void(const Sound&)> play{};
  /// Called once for each frame, in order, when no input can change it. For the call, the simulation stands
  /// at the end of that frame. This is the place for what cannot be undone.
  std::function<void(Simulation&)> confirmed{};
  /// A sentence for the player: who has come, gone or been refused.
  std::function<void(const std::string&)> notice{};
  /// A peer would draw another picture, though all else agrees. Without this handler, that is a desync. Give
  /// one in the player's version, where it should end nothing.
  std::function<void(const Divergence&)> picture_differs{};
  /// Asked after each frame, also a guessed one: whether `confirmed` would have anything to do in it. If not,
  /// that call may be left out, and with it a snapshot and two restores. To throw is to say yes.
  std::function<bool(const Simulation&)> needs_confirmed{};
};

/// Why a session has stopped running frames.
struct Ending {
  enum class Kind : std::uint8_t {
    finished,  ///< the game finished in a confirmed frame, or reached the last frame
    left,      ///< by `leave()`, or because the listener did so
    refused,
    lost,  ///< the listener is out of reach
    desync,
  };

  Kind kind = Kind::finished;
  std::string message{};  ///< for the player: `words_for(code)`
  /// Of a desync. In its difference, `actual` is this machine's value.
  std::optional<Divergence> divergence{};
  NetCode code = NetCode::finished;  ///< for a game that has its own words
  std::string detail{};              ///< for a log: what differs, or what the link has said

  [[nodiscard]] bool failed() const noexcept { return kind != Kind::finished && kind != Kind::left; }
};

/// One machine's part in a network game. It runs a `Simulation` on the local player's input and on guesses of
/// the others', and runs frames again when a guess was wrong. It has no socket, thread or clock.
///
/// The link and the simulation must outlive it, and nothing else may step or restore that simulation.
class Session {
 public:
  /// Makes the simulation with the listener's seed, and keeps it.
  using Start = std::function<Simulation&(std::uint64_t seed)>;

  /// Plays in the first seat, and admits the others. A simulation that has stepped is an `Error`.
  [[nodiscard]] static Session listen(Link& link, Simulation& simulation, Handlers handlers,
                                      const Options& options = {});
  /// Plays in the first free seat, or watches. `update` calls `start` once, when the listener has answered.
  /// If the game is under way, the session first runs its input since the latest checkpoint.
  [[nodiscard]] static Session join(Link& link, Start start, Handlers handlers, const Options& options = {});

  Session(Session&&) noexcept;
  Session& operator=(Session&&) noexcept;
  ~Session();

  /// Call once a display frame, with the real time since the last call, until `closed()`. It receives,
  /// corrects, runs the frames that are due, and sends. `steps` counts the new frames.
  ///
  /// It reports the fault of a confirmed frame as `World::step` does, and the session can go on.
  Pace update(Seconds elapsed);

  /// For the listener: starts with whoever is there, once one of them is ready. False if nobody is there.
  bool start();
  /// For the listener: lets anybody have the seats that are kept for players who are gone.
  void free_seats();
  /// Gives up the seat. If the listener leaves, the game ends for all. Go on updating until `closed()`.
  /// From a handler, it takes effect when that `update` has run its frames.
  void leave();

  /// Set once no more frames will run. The simulation then stands at the last confirmed frame.
  /// Until `closed()`, `finished` can still turn into `desync`.
  [[nodiscard]] const std::optional<Ending>& ending() const noexcept;
  /// True once the session has ended, and the others know or are out of reach.
  [[nodiscard]] bool closed() const noexcept;

  /// Empty for a spectator, and until the listener has given one.
  [[nodiscard]] std::optional<std::size_t> seat() const noexcept;
  [[nodiscard]] bool started() const noexcept;
  /// By seat, the names of those who are connected. A name may be empty, and has no control characters.
  [[nodiscard]] std::array<std::optional<std::string>, Input::seat_count> players() const;
  /// For the listener: whether a joiner has been refused a seat that `free_seats` would give it.
  [[nodiscard]] bool kept_seat_wanted() const noexcept;
  /// The seats that are still empty or, later, those that have held up the game for a quarter of a second.
  [[nodiscard]] std::vector<std::size_t> awaited_seats() const;
  /// True while the session runs frames that the others played before it came. Do not act on those.
  [[nodiscard]] bool catching_up() const noexcept;
  [[nodiscard]] std::int64_t confirmed_frame() const noexcept;

  /// The requests to the local player's machine, each with seat 0, as `InputMapper::serve` wants them. Serve
  /// them in `Handlers::confirmed`, and after `update`. Those that wait for text or a key are of the frame
  /// that the player sees, so that no letter is lost. The others come once, with their confirmed frame.
  [[nodiscard]] std::vector<SeatRequest> requests() const;
  /// Calls `visit` while the simulation stands at the confirmed frame, as to save a game that goes on. It is
  /// an `Error` from a handler.
  void at_confirmed_frame(const std::function<void()>& visit);

  /// An ordinary replay of all seats, up to the confirmed frame. Save it after a desync or a fault.
  /// Before a joiner has its simulation, this is an `Error`.
  [[nodiscard]] Replay recording() const;

  [[nodiscard]] const Statistics& statistics() const noexcept;

 private:
  explicit Session(std::unique_ptr<detail::netplay::Participant> participant) noexcept;

  std::unique_ptr<detail::netplay::Participant> participant_;
};

}  // namespace takt::net
