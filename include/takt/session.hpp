#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "takt/detail/replay/lineage.hpp"
#include "takt/detail/replay/recorder.hpp"
#include "takt/divergence.hpp"
#include "takt/history.hpp"
#include "takt/input.hpp"
#include "takt/replay.hpp"

namespace takt {

class Simulation;

/// What `SaveLoader` hands to the session that goes on from a save.
struct LoadedGame {
  Replay past{};  ///< leads to the simulation's present frame
  LoadReport report{};
  bool leaves_menus = false;
  detail::Origin origin{};  ///< for the `SaveStore`
};

struct SessionOptions {
  /// Whether `seek` works. Without it no snapshot is taken.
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
  /// Has `recording()` hold every frame, as it does with `rewind`. Otherwise, once it has grown past 256 KiB,
  /// it begins at the checkpoint before the last, so that a long game takes no more memory than a short one.
  bool keep_all_input = false;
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

  /// Calls `finish()`, and logs its error, if any.
  ~Session();

  /// Runs the next frame: on the replay's input while `replaying()`, and otherwise on `input`.
  ///
  /// It reports a `Fault` as `World::step` does, and throws a `Divergence` if the check or the replay's
  /// checksum fails; the replay's later checksums are then ignored. If the recording cannot be written, it
  /// stops, and that is a `RecordingStopped`. In each case the frame has run, and the session can go on.
  /// `news` is for a `SaveStore`, and enters the frame beside the inbox's results.
  void step(const Input& input = {}, std::vector<Delivery> news = {});

  /// As `History::seek`, from `first_frame()` to `last_frame()`. The next `step` drops the frames ahead, from
  /// the recording too.
  void seek(std::int64_t frame) { try_seek(frame, {}); }
  /// As `History::try_seek`.
  bool try_seek(std::int64_t frame, const std::function<bool()>& go_on);

  /// Turns rewinding off and frees the snapshots, as when the world starts to refuse them. Inputs are still
  /// kept.
  void stop_rewinding();
  [[nodiscard]] bool can_rewind() const noexcept { return keyframes_.has_value(); }

  /// Brings a changed game to where the old one was, as after a live reload. It runs the frames of `past`
  /// that follow the present one, ignores their checksums, and stops early if the game finishes. Returns the
  /// faults that occurred. In frame 0, a session with no replay of its own first switches the world to the
  /// `Rules` of `past`, and goes to its checkpoint if it starts from one.
  std::vector<Fault> catch_up(const Replay& past);

  /// Begins `SessionOptions::record` late: the file gets all of `recording()`, and the frames that follow. A
  /// failure to write is an `Error`.
  void record(const std::filesystem::path& file);
  /// Ends the recording at the present frame and closes its file. A failure to write is an `Error`.
  void finish();

  [[nodiscard]] std::int64_t frame() const noexcept { return stepper_.world().frame(); }
  [[nodiscard]] std::int64_t first_frame() const noexcept { return first_frame_; }
  [[nodiscard]] std::int64_t last_frame() const noexcept { return recorder_->replay().inputs.last_frame(); }

  [[nodiscard]] const Simulation& simulation() const noexcept { return *simulation_; }

  /// Null unless it goes on from a save. Its `past` has moved into `recording()`.
  [[nodiscard]] const LoadedGame* loaded() const noexcept {
    return options_.loaded ? &*options_.loaded : nullptr;
  }
  /// True while the replay has the next frame.
  [[nodiscard]] bool replaying() const noexcept {
    return options_.replay && frame() < options_.replay->inputs.last_frame();
  }

  /// A replay that leads to the present frame, whether or not a file is being recorded. Save it after a
  /// fault.
  [[nodiscard]] Replay recording() const { return recorder_->up_to_present(); }

  /// The bytes that snapshots, inputs and the inbox's results take.
  [[nodiscard]] std::size_t memory() const noexcept;

 private:
  void begin_with(const Replay& replay);
  void begin(Replay past);
  detail::Outcome run(const Input& input, Deliveries deliveries);
  void report_rest();

  Simulation* simulation_;
  Stepper<Input> stepper_;
  SessionOptions options_;
  std::int64_t first_frame_ = 0;
  std::optional<detail::Recorder> recorder_;  // always, once the simulation is where the session begins
  std::optional<detail::Keyframes> keyframes_;
  std::optional<Divergence> divergence_;
  bool switched_rules_ = false;
};

}  // namespace takt
