#include "timeline.hpp"

#include <iostream>
#include <utility>

namespace takt::host {
namespace {

// A game that refuses snapshots has been told so, and is replaced with its globals as they are.
std::optional<Snapshot> snapshot_if_allowed(const World& world) {
  try {
    return world.snapshot();
  } catch (const Error&) {
    return std::nullopt;
  }
}

Game keeping_prepared(Game game, std::optional<Snapshot>& prepared) {
  game.prepare = [prepare = std::move(game.prepare), &prepared](World& world) {
    if (prepare) prepare(world);
    if (!prepared) prepared = snapshot_if_allowed(world);
  };
  return game;
}

}  // namespace

Timeline::Timeline(Game game, const WorldOptions& world_options, bool replaceable)
    : simulation(replaceable ? keeping_prepared(std::move(game), prepared) : std::move(game), world_options) {
}

void Timeline::begin(SessionOptions options) {
  session_options = std::move(options);
  session_options.rewind = session_options.rewind && takes_snapshots();
  session.emplace(simulation, session_options);
}

void Timeline::record(const std::filesystem::path& file) {
  SessionOptions recording = session_options;
  recording.record = file;
  try {
    session.emplace(simulation, std::move(recording));
  } catch (const Error&) {
    session.emplace(simulation, session_options);
    throw;
  }
}

bool Timeline::takes_snapshots() const {
  try {
    static_cast<void>(simulation.world().snapshot());
    return true;
  } catch (const Error& refusal) {
    std::cerr << "Rewind is off. " << refusal.what() << '\n';
    return false;
  }
}

Handover::Handover(std::unique_ptr<Timeline>& current) : current_(current) {
  if (!current_ || !current_->prepared) return;
  present_ = snapshot_if_allowed(current_->simulation.world());
  if (present_) current_->simulation.world().restore(*current_->prepared);
}

// NOLINTNEXTLINE(bugprone-exception-escape): the world took this snapshot, and has not run since
Handover::~Handover() {
  next.reset();
  take_back();
}

void Handover::take_back() {
  if (present_) current_->simulation.world().restore(*std::exchange(present_, std::nullopt));
}

void Handover::complete() {
  const std::optional<Snapshot> reached =
      present_ ? snapshot_if_allowed(next->simulation.world()) : std::nullopt;
  take_back();
  current_ = std::move(next);
  if (reached) current_->simulation.world().restore(*reached);
}

}  // namespace takt::host
