#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "takt/game.hpp"
#include "takt/save_code.hpp"
#include "takt/saves/save.hpp"
#include "takt/session.hpp"

namespace takt {

struct SaveStoreOptions {
  /// Holds the slots of one game. Several copies of the game may share it.
  std::filesystem::path folder{};
  /// Whether to write `SaveSlot::autosave` at each checkpoint, and when the player quits.
  bool autosave = true;
  /// Whether files are read and written on another thread. Otherwise, and where there are no threads, that
  /// is done within `step`.
  bool threaded = true;
  /// For a folder that must be copied somewhere to last, as in a browser. After each change, each `step`
  /// calls this until it gives a text: an empty one, or the cause of a failure. Only then is the game told.
  std::function<std::optional<std::string>()> flush{};
  /// For such a folder that other copies change too. Before any work on it, each `step` and `poll` calls this
  /// until it gives true. That promises that the folder is up to date, and that no other copy changes it
  /// before that `step` or `poll` returns.
  std::function<bool()> try_lock{};
};

/// Something that the player should be told.
struct SaveNews {
  SaveCode code = SaveCode::none;
  std::string detail{};  ///< for a log: the file and the system's reason, if there is one
};

/// The loop's side of `Saves`: it keeps the slots, and serves the scenes' calls. It outlasts loads.
class SaveStore {
 public:
  /// Reads the slots that are there, and tries whether a save could be written.
  SaveStore(const Game& game, SaveStoreOptions options);
  SaveStore(const SaveStore&) = delete;
  SaveStore& operator=(const SaveStore&) = delete;

  /// Completes what is being written, and logs a failure that the game has not heard.
  ~SaveStore();

  /// Call this in place of `session.step(input)`, whose errors it passes on. It tells the game what is new,
  /// runs the frame, and starts what that asked for. While the session replays, it only runs the frame.
  void step(Session& session, const Input& input = {});
  /// The two halves of that, for a loop that steps the session itself: give the news to `Session::step`, and
  /// serve each frame that has run, also one with a fault.
  [[nodiscard]] std::vector<Delivery> news_for(const Session& session);
  void serve(const Session& session);
  /// Goes on with the files' work while no frame runs. True if there is none left.
  bool poll();

  /// Says whether the next frames are played by the player's hand, or by a script. A script's frames change
  /// no file. Once this has been false, or a frame has been replayed or joined, all autosaves go aside.
  void set_by_hand(bool by_hand) noexcept;

  /// After a step: the save that a scene has asked to load, once it has been read. Give it to a `SaveLoader`
  /// with a new simulation, and go on with a new session. If that fails, go on with the old one, and call
  /// `load_failed`. Without a `cause`, the scene gets the words of `SaveCode::cannot_load`.
  [[nodiscard]] std::optional<Save> take_load();
  void load_failed(std::string_view cause = {});

  /// A network game calls this after each confirmed frame, and never `step`, so that no peer's scenes see
  /// slots. It autosaves the checkpoints, and stores the bests.
  /// With a `recording`, a game that has `Game::progress` is also saved from time to time.
  void autosave_confirmed(const Simulation& simulation, const std::function<Replay()>& recording = {});
  /// For `net::Handlers::needs_confirmed`: `autosave_confirmed` may be left out of a frame in which this is
  /// false.
  [[nodiscard]] static bool needs_confirmed(const Simulation& simulation);
  /// Around a network game that interrupts another, whose autosaves then go on as before. `from` is the save
  /// that it has started from, if any, and whose playthrough it continues.
  void begin_shared(const Save* from = nullptr);
  void end_shared();
  /// Reads a slot for such a game. A later `step` or `poll` calls `receive`.
  void read(int slot, std::function<void(SaveCode failure, Save)> receive);

  /// Why the game cannot be saved at present. The store keeps trying.
  [[nodiscard]] SaveCode failure_code() const noexcept;
  /// What has happened since the last call: calls that failed, what a load fell back to, and the like.
  [[nodiscard]] std::vector<SaveNews> take_news();

  /// Packs all saves and bests into one file's bytes. A later `step` or `poll` gives them to `receive`.
  void export_saves(std::function<void(std::string bytes)> receive);
  /// Takes such bytes, or those of one save. What they replace is set aside, and the news says how it went.
  void import_saves(std::string bytes);

  /// For when the loop ends, or may be ended without notice: autosaves a game that is being played, unless it
  /// has had a fault since its checkpoint, and then does as `finish`.
  void quit(const Session& session);
  /// The same for a network game. `recording` is as for `Save::of`.
  void quit(const Simulation& simulation, const Replay& recording);
  /// In place of `quit`, after a failure that the world does not know of, as in `draw`. A checkpoint that the
  /// last frame has reached is not saved.
  void abandon();
  /// Waits until all is written, but not for `flush`. What still cannot be written is an `Error`.
  void finish();
  /// After `quit` or `finish`, for a loop with a `flush`: call it until it gives true. A failure is an
  /// `Error`.
  [[nodiscard]] bool flushed();

 private:
  class Service;
  std::unique_ptr<Service> service_;
};

}  // namespace takt
