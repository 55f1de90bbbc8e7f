#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "takt/game.hpp"
#include "takt/saves/save.hpp"
#include "takt/session.hpp"

namespace takt {

struct SaveStoreOptions {
  /// Holds the slots of one game. It is made with the first save.
  std::filesystem::path folder{};
  /// Whether to write `SaveSlot::autosave` at each checkpoint, and when the player quits.
  bool autosave = true;
  /// Whether files are read and written on another thread. Otherwise, and where there are no threads, that
  /// is done within `step`.
  bool threaded = true;
  /// For a folder that must be copied somewhere to last, as in a browser. After each change, each `step`
  /// calls this until it gives a text: an empty one, or the cause of a failure. Only then is the game told.
  std::function<std::optional<std::string>()> flush{};
};

/// The loop's side of `Saves`: it keeps the slots, and serves the scenes' calls. It outlasts loads.
class SaveStore {
 public:
  /// Reads the slots that are there.
  SaveStore(const Game& game, SaveStoreOptions options);
  SaveStore(const SaveStore&) = delete;
  SaveStore& operator=(const SaveStore&) = delete;

  /// Completes what is being written, and prints a failure that the game has not heard to standard error.
  ~SaveStore();

  /// Call this in place of `session.step(input)`, whose errors it passes on. It tells the game what is new,
  /// runs the frame, and starts what that asked for. While the session replays, it only runs the frame.
  void step(Session& session, const Input& input = {});

  /// After a step: the save that a scene has asked to load, once it has been read. Give it to a `SaveLoader`
  /// with a new simulation, and go on with a new session. If that fails, go on with the old one, and call
  /// `load_failed`.
  [[nodiscard]] std::optional<Save> take_load();
  void load_failed(std::string_view cause);

  /// For a network game, which does not call `step`, so that the scenes of all peers find no slots and cannot
  /// load. Call it after each confirmed frame, in place of that: it autosaves if the frame has passed a
  /// checkpoint.
  void autosave_confirmed(const Simulation& simulation);

  /// For when the loop ends: autosaves a game that is being played, and then does as `finish`. A game with
  /// `Game::resume` counts as being played from its first checkpoint on.
  void quit(const Session& session);
  /// Waits until all is written, but not for `flush`. A failure that the game has not heard is an `Error`.
  void finish();
  /// After `quit` or `finish`, for a loop with a `flush`: call it until it gives true. A failure is an
  /// `Error`.
  [[nodiscard]] bool flushed();

 private:
  class Clerk;
  std::unique_ptr<Clerk> clerk_;
};

}  // namespace takt
