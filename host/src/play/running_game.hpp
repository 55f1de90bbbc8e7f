#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "takt/session.hpp"
#include "takt/simulation.hpp"

namespace takt::host {

/// A simulation and its session: all that a reload or a load replaces.
struct RunningGame {
  /// `replaceable` keeps what a `Replacement` needs. It has no session until `begin`.
  RunningGame(Game game, const WorldOptions& world_options, bool replaceable);

  void begin(SessionOptions options);
  /// True if the world refuses `trial`, as when signals or memory lie outside it. It plays on, without a
  /// past.
  bool refuses(const std::function<void()>& trial);

  using Globals = std::optional<std::vector<std::byte>>;

  Globals prepared;  // the tracked variables, before any scene has run
  Simulation simulation;
  std::optional<Session> session;
  bool refused = false;  // the author has been told that it cannot rewind
};

/// Nothing if a `save` function refuses. Such a game is replaced with its globals as they are.
[[nodiscard]] RunningGame::Globals globals_of(const World& world);

/// Lasts while a second game is made to replace the first, which must not be used meanwhile.
///
/// Both worlds track the same globals. Each must find them as it left them, also as it ends, and the new one
/// must start from their first values.
class Replacement {
 public:
  /// `current` may be null.
  explicit Replacement(std::unique_ptr<RunningGame>& current);
  /// Without `complete`, the first game goes on as it was.
  ~Replacement();

  void complete();

  std::unique_ptr<RunningGame> next;

 private:
  void take_back();

  std::unique_ptr<RunningGame>& current_;
  RunningGame::Globals present_;
};

}  // namespace takt::host
