#include "play/running_game.hpp"

#include <utility>

#include "takt/log.hpp"

namespace takt::host {
namespace {

using detail::Tracking;

Game keeping_prepared(Game game, RunningGame::Globals& prepared) {
  game.prepare = [prepare = std::move(game.prepare), &prepared](World& world) {
    if (prepare) prepare(world);
    if (!prepared) prepared = globals_of(world);
  };
  return game;
}

}  // namespace

RunningGame::Globals globals_of(const World& world) {
  try {
    return Tracking::bytes(world);
  } catch (const Error&) {
    return std::nullopt;
  }
}

RunningGame::RunningGame(Game game, const WorldOptions& world_options, bool replaceable)
    : simulation(replaceable ? keeping_prepared(std::move(game), prepared) : std::move(game), world_options) {
}

void RunningGame::begin(SessionOptions options) {
  options.rewind = options.rewind && !refuses([this] { static_cast<void>(simulation.world().snapshot()); });
  session.emplace(simulation, std::move(options));
}

bool RunningGame::refuses(const std::function<void()>& trial) {
  try {
    trial();
    return false;
  } catch (const Error& refusal) {
    if (!std::exchange(refused, true)) detail::log_error(std::string{"Rewind is off. "} + refusal.what());
    if (session) session->stop_rewinding();
    return true;
  }
}

Replacement::Replacement(std::unique_ptr<RunningGame>& current) : current_(current) {
  if (!current_ || !current_->prepared) return;
  present_ = globals_of(current_->simulation.world());
  if (present_) Tracking::load(current_->simulation.world(), *current_->prepared);
}

// NOLINTNEXTLINE(bugprone-exception-escape): a `load` function must not throw
Replacement::~Replacement() {
  next.reset();
  take_back();
}

void Replacement::take_back() {
  if (present_) Tracking::load(current_->simulation.world(), *std::exchange(present_, std::nullopt));
}

void Replacement::complete() {
  const RunningGame::Globals reached = present_ ? globals_of(next->simulation.world()) : std::nullopt;
  take_back();
  current_ = std::move(next);
  if (reached) Tracking::load(current_->simulation.world(), *reached);
}

}  // namespace takt::host
