#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "takt/detail/lineage.hpp"
#include "takt/history.hpp"
#include "takt/input.hpp"
#include "takt/replay.hpp"

namespace takt {

class SaveStore;
class Simulation;

/// What `SaveLoader` hands to the session that goes on from a save.
struct LoadedGame {
  Replay past{};  ///< leads to the simulation's present frame
  LoadReport report{};
  bool leaves_menus = false;
  detail::Origin origin{};  ///< for the `SaveStore`
};

struct SessionOptions {
  /// Whether `seek` works. Without it no snapshot is taken, but inputs are still kept.
  bool rewind = true;
  HistoryOptions history{};
  /// Runs the frames as `checked` does.
  bool check = false;
  /// A replay file to write, if not empty.
  std::filesystem::path record{};
  /// A replay to take the input and deliveries from. Make the simulation with the replay's seed.
  std::optional<Replay> replay{};
  /// Plays a replay in spite of its checksums, as for one of an older version of the game.
  bool ignore_checksums = false;
  /// Continues from a save. The recording begins with the save's contents, and `seek` can go back to the
  /// load.
  std::optional<LoadedGame> loaded{};
};

/// Drives a `Simulation` with a history, a recording, a replay and the check, in any mix: all that a loop
/// needs for a rewind key, `--record`, `--replay` and `--check`. The simulation must outlive it.
class Session {
 public:
  /// The simulation must not have stepped, unless it is `loaded`. A replay of another game, seed or rate is
  /// an `Error`. The world is switched to the replay's `Rules`, and the recording has them too. A replay that
  /// starts from a checkpoint brings the simulation there.
  explicit Session(Simulation& simulation, SessionOptions options = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Calls `finish()`, and prints its error, if any, to standard error.
  ~Session();

  /// Runs the next frame: on the replay's input while `replaying()`, and otherwise on `input`.
  ///
  /// It reports a `Fault` as `World::step` does, and throws a `Divergence` if the check or the replay's
  /// checksum fails; the replay's later checksums are then ignored. If the recording cannot be written, it
  /// stops, and that is a `RecordingStopped`. In each case the frame has run, and the session can go on.
  void step(const Input& input = {});

  /// As `History::seek`, from `first_frame()` to `last_frame()`. The next `step` drops the frames ahead, from
  /// the recording too.
  void seek(std::int64_t frame);
  /// As `History::try_seek`.
  bool try_seek(std::int64_t frame, const std::function<bool()>& go_on);

  /// Turns rewinding off and frees the snapshots, as when the world starts to refuse them. Inputs are still
  /// kept.
  void stop_rewinding();
  [[nodiscard]] bool can_rewind() const noexcept { return history_.has_value(); }

  /// Brings a changed game to where the old one was, as after a live reload. It runs the frames of `past`
  /// that follow the present one, ignores their checksums, and stops early if the game finishes. Returns the
  /// faults that occurred. In frame 0, a session with no replay of its own first switches the world to the
  /// `Rules` of `past`, and goes to its checkpoint if it starts from one.
  std::vector<Fault> catch_up(const Replay& past);

  /// Ends the recording at the present frame and closes its file. A failure to write is an `Error`.
  void finish();

  [[nodiscard]] std::int64_t frame() const noexcept { return stepper_.world().frame(); }
  [[nodiscard]] std::int64_t first_frame() const noexcept { return inputs().first_frame(); }
  [[nodiscard]] std::int64_t last_frame() const noexcept { return inputs().last_frame(); }

  [[nodiscard]] const Simulation& simulation() const noexcept { return *simulation_; }

  /// True while the replay has the next frame.
  [[nodiscard]] bool replaying() const noexcept { return replay_ && frame() < replay_->inputs.last_frame(); }

  /// A replay that leads to the present frame, whether or not a file is being recorded. Save it after a
  /// fault.
  [[nodiscard]] Replay recording() const;

  /// The bytes that snapshots, inputs and the inbox's results take.
  [[nodiscard]] std::size_t memory() const noexcept {
    return (history_ ? history_->keyframes_.memory() : 0) + inputs().memory() + past_.memory();
  }

 private:
  friend struct Save;
  friend SaveStore;

  /// What a save holds.
  [[nodiscard]] Replay recording_since_checkpoint() const;
  void step(const Input& input, std::vector<Delivery> news);
  [[nodiscard]] ReplayHeader header() const;
  [[nodiscard]] Replay recording_from(std::optional<Checkpoint> start) const;
  void begin(bool rewind);
  [[nodiscard]] const InputLog<Input>& inputs() const noexcept {
    return history_ ? history_->inputs() : inputs_;
  }
  detail::Outcome run(const Input& input, Deliveries deliveries);
  void record(const Input& input, Deliveries deliveries, bool failed);
  bool switch_to(Rules rules) noexcept;
  void verify();
  template <class Fn>
  void defer_error(Fn fn);
  template <class Fn>
  void write(Fn fn);
  void throw_pending();

  Simulation* simulation_;
  Stepper<Input> stepper_;
  std::optional<Replay> replay_;
  std::optional<Checkpoint> start_;
  InputLog<Input> past_;                  // from the start to the load
  std::optional<Delivery> arrival_;       // tells the first frame of the load
  std::optional<detail::Origin> origin_;  // until a store has learnt of the load
  HistoryOptions history_options_;
  std::optional<History<Input>> history_;
  InputLog<Input> inputs_;  // only without a history
  std::map<std::int64_t, std::uint64_t> checksums_;
  std::filesystem::path record_;
  std::optional<ReplayWriter> writer_;
  Rules first_rules_;  // at `start_`
  bool switched_rules_ = false;
  std::deque<std::exception_ptr> pending_;  // a call can throw only one error, so the others wait
};

}  // namespace takt
