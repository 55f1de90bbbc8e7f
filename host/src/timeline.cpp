#include "timeline.hpp"

#include <iostream>
#include <utility>

namespace takt::host {
namespace {

using detail::Tracking;

// A game whose `save` function refuses is replaced with its globals as they are.
Timeline::Globals globals_of(const World& world) {
  try {
    return Tracking::bytes(world);
  } catch (const Error&) {
    return std::nullopt;
  }
}

Game keeping_prepared(Game game, Timeline::Globals& prepared) {
  game.prepare = [prepare = std::move(game.prepare), &prepared](World& world) {
    if (prepare) prepare(world);
    if (!prepared) prepared = globals_of(world);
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

bool Timeline::takes_snapshots() {
  try {
    static_cast<void>(simulation.world().snapshot());
    return true;
  } catch (const Error& refusal) {
    std::cerr << "Rewind is off. " << refusal.what() << '\n';
    refused = true;
    return false;
  }
}

Handover::Handover(std::unique_ptr<Timeline>& current) : current_(current) {
  if (!current_ || !current_->prepared) return;
  present_ = globals_of(current_->simulation.world());
  if (present_) Tracking::load(current_->simulation.world(), *current_->prepared);
}

// NOLINTNEXTLINE(bugprone-exception-escape): a `load` function must not throw
Handover::~Handover() {
  next.reset();
  take_back();
}

void Handover::take_back() {
  if (present_) Tracking::load(current_->simulation.world(), *std::exchange(present_, std::nullopt));
}

void Handover::complete() {
  const Timeline::Globals reached = present_ ? globals_of(next->simulation.world()) : std::nullopt;
  take_back();
  current_ = std::move(next);
  if (reached) Tracking::load(current_->simulation.world(), *reached);
}

}  // namespace takt::host
