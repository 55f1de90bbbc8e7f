#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "command_line.hpp"
#include "hands.hpp"
#include "local_player.hpp"
#include "messages.hpp"
#include "notice.hpp"
#include "stopwatch.hpp"
#include "takt/defer.hpp"
#include "takt/net/statistics.hpp"
#include "takt/pacer.hpp"
#include "takt/saves/store.hpp"
#include "takt/script.hpp"
#include "takt/session.hpp"
#include "takt/simulation.hpp"

namespace takt::host {

/// What a window wants to hear of the frames that `Play::keep_time` runs. Either may be empty.
struct Feedback {
  std::function<void(const Sound&)> play{};
  /// The simulation stands at that frame, and these are its requests to this machine.
  std::function<void(std::span<const SeatRequest>)> confirmed{};
};

/// One run of a game, on this machine alone or over a network, as the window and the headless loop drive it:
///
///     while (!play.over())
///       if (!play.keep_time(feedback) && play.ready()) play.step(input);
///     play.finish();
///     play.close();
class Play {
 public:
  Play(const Play&) = delete;
  Play& operator=(const Play&) = delete;
  virtual ~Play() = default;

  /// A network game decides itself when its frames run: it runs those that are due, and says how many. Any
  /// other gives nothing, and is stepped.
  [[nodiscard]] virtual std::optional<Pace> keep_time(const Feedback& /*feedback*/) { return std::nullopt; }
  /// Does the work that lies between frames. False while the next frame must wait.
  [[nodiscard]] virtual bool ready() = 0;
  /// Runs one frame, with `live` and the script's input together. Gives its fault, which has been reported.
  virtual std::optional<Fault> step(const Input& live) = 0;
  /// The game has ended, the frames that were asked for have run, or the run is interrupted.
  [[nodiscard]] virtual bool over() const = 0;

  /// True if `renew` is due. Whoever refers to the simulation or the session must let go of it first.
  [[nodiscard]] virtual bool outdated() = 0;
  /// Replaces the simulation and the session.
  virtual void renew() = 0;
  /// True while a save is loaded, a slice in each `renew`.
  [[nodiscard]] virtual bool loading() const { return false; }

  /// Autosaves as on quit, though the run may go on. A failure is an `Error`.
  virtual void autosave() = 0;
  /// Closes the files that the run writes.
  virtual void finish() = 0;
  /// Ends the game, whose scenes may still fail as they leave. After this, ask only about faults.
  virtual void close() = 0;

  [[nodiscard]] virtual Simulation& simulation() const = 0;
  /// Null if the past cannot be visited.
  [[nodiscard]] virtual Session* past() const = 0;
  /// Empty on this machine alone.
  [[nodiscard]] virtual std::optional<net::Statistics> network_statistics() const { return std::nullopt; }
  /// All input so far.
  [[nodiscard]] virtual Replay recording() const = 0;
  /// What the window tells the player now.
  [[nodiscard]] virtual Notice notice() const = 0;

  [[nodiscard]] std::int64_t frame() const { return simulation().world().frame(); }
  /// It has served the requests of each live frame.
  [[nodiscard]] LocalPlayer& player() noexcept { return player_; }

  /// Null if this run has no save slots.
  [[nodiscard]] SaveStore* store() noexcept { return store_ ? &*store_ : nullptr; }
  [[nodiscard]] std::vector<std::filesystem::path> save_files() const;
  /// What the window tells the player about saves, settings and recordings.
  [[nodiscard]] std::string banner();
  /// Whether the game's own code may be running, so that it is in no state to be saved.
  [[nodiscard]] bool in_frame() const noexcept { return in_frame_; }
  /// While the result lives, `in_frame()` is true.
  [[nodiscard]] auto enter_frame() {
    in_frame_ = true;
    return defer([this] { in_frame_ = false; });
  }

  /// Calls `write`, which writes a file that a flag has named. False if that fails: the player is told, and
  /// the game goes on without that file.
  bool try_output(const std::function<void()>& write);
  void lose_output(const Error& error);
  [[nodiscard]] bool output_lost() const noexcept { return output_lost_; }

  /// Prints the fault, and saves the replay, with `occasion` in its name.
  void report(const std::exception& fault, const Replay& leading_there,
              const std::string& occasion = "fault");
  [[nodiscard]] bool faulted() const noexcept { return !faults_.empty(); }
  /// What `report` has printed.
  [[nodiscard]] const std::string& faults() const noexcept { return faults_; }

  Stopwatch logic;

 protected:
  /// Reads the script. A headless run with no `--frames` ends with it.
  Play(Game game, Flags flags, const Options& options);

  /// With the scenes that `--scenes` lists.
  [[nodiscard]] Game listed_game() const;
  [[nodiscard]] const Flags& flags() const noexcept { return flags_; }
  /// The seed of `--seed`, the memory limit and the executor.
  [[nodiscard]] WorldOptions world_options() const noexcept;
  [[nodiscard]] std::optional<std::int64_t> last_frame() const noexcept { return last_frame_; }

  /// `live`, with the script's input for that frame added. It notes which of the two has acted.
  [[nodiscard]] Input with_script(Input live, std::int64_t frame);
  [[nodiscard]] Input scripted(std::int64_t frame) const { return script_ ? script_->at(frame) : Input{}; }
  [[nodiscard]] bool by_hand() const noexcept { return hands_.by_hand(); }
  /// Has the simulation name controls by this player's bindings and keyboard.
  void name_controls(Simulation& simulation) const;
  /// Runs `Options::drains`.
  void drain() const;
  void pass_on_news();
  /// As `try_output`, but a headless run, which is made for its files, is refused.
  bool open_output(const std::function<void()>& open);
  /// Gives a line for the player.
  [[nodiscard]] std::string save_replay_of_fault(const Replay& replay,
                                                 const std::string& occasion = "fault") const;
  /// Prints the line, and fails the run.
  void complain(const std::string& line);
  void complain_of_failure(const std::function<void()>& work);
  /// For `--save`. A game that is not `whole` leaves the file as it is.
  void write_save(bool whole, const std::function<Save()>& present);

 private:
  void open_store();

  Game game_;  // with its built-in scenes
  Flags flags_;
  bool shipping_;
  std::size_t memory_limit_;
  std::shared_ptr<HeapGuard> guard_;
  std::vector<Drain> drains_;
  Messages messages_;
  Hands hands_;
  std::filesystem::path folder_;  // the player's, if anything is kept there
  LocalPlayer player_;
  std::optional<SaveStore> store_;
  std::unique_ptr<Executor> executor_;
  std::optional<Script> script_;
  std::optional<std::int64_t> last_frame_;
  std::string faults_;
  bool output_lost_ = false;
  bool in_frame_ = false;
};

}  // namespace takt::host
