#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "takt/session.hpp"
#include "takt/simulation.hpp"

namespace takt::host {

/// A simulation and its session: all that a reload or a load replaces.
struct Timeline {
  /// `replaceable` keeps what a `Handover` needs. It has no session until `begin`.
  Timeline(Game game, const WorldOptions& world_options, bool replaceable);

  void begin(SessionOptions options);
  /// Before the first step. The session is made anew in its place, so references to it stay good.
  void record(const std::filesystem::path& file);
  /// False, with a message, for a game that keeps signals outside the arena. It plays on, without a past.
  [[nodiscard]] bool takes_snapshots();

  using Globals = std::optional<std::vector<std::byte>>;

  Globals prepared;  // the tracked variables, before any scene has run
  Simulation simulation;
  SessionOptions session_options;
  std::optional<Session> session;
  bool refused = false;  // the author has been told that it cannot rewind
};

/// Lasts while a second timeline is made to replace the first, which must not be used meanwhile.
///
/// Both worlds track the same globals. Each must find them as it left them, also as it ends, and the new one
/// must start from their first values.
class Handover {
 public:
  /// `current` may be null.
  explicit Handover(std::unique_ptr<Timeline>& current);
  Handover(const Handover&) = delete;
  Handover& operator=(const Handover&) = delete;
  /// Without `complete`, the first timeline goes on as it was.
  ~Handover();

  void complete();

  std::unique_ptr<Timeline> next;

 private:
  void take_back();

  std::unique_ptr<Timeline>& current_;
  Timeline::Globals present_;
};

}  // namespace takt::host
