#include "takt/saves/loader.hpp"

#include <utility>

#include "exceptions.hpp"
#include "saves/save_file.hpp"
#include "takt/detail/outcome.hpp"
#include "takt/simulation.hpp"

namespace takt {

SaveLoader::SaveLoader(Simulation& simulation, Save save, std::string source)
    : simulation_(&simulation),
      save_(std::move(save)),
      source_(std::move(source)),
      report_{.game_version = save_.replay.header.game_version, .newest_lost = save_.newest_lost} {
  const Game& game = simulation.game();
  const World& world = simulation.world();
  const ReplayHeader& header = save_.replay.header;
  if (const std::string cause = detail::save_file::misfit(save_, game.name, game.version); !cause.empty())
    refuse(cause);
  if (world.frame() != 0 || world.seed() != header.seed || world.rules() != header.rules)
    refuse("a SaveLoader needs a new simulation, made with the seed and the rules of save.replay.header.");

  if (header.frames_per_second != game.frames_per_second) {
    fall_back("the save has " + std::to_string(header.frames_per_second) + " frames a second, and the game " +
              std::to_string(game.frames_per_second));
  } else if (!save_.watched && header.game_version != game.version) {
    fall_back("nothing was watched when it was made, so its input cannot be trusted");
  } else if (header.start) {
    resume();
  }
}

void SaveLoader::refuse(const std::string& cause) const { detail::fail(source_ + ": " + cause); }

void SaveLoader::resume() {
  World& world = simulation_->world();
  std::string cause;
  auto handler = world.on_fault({});
  detail::attempt([&] { simulation_->resume(*save_.replay.header.start); },
                  [&] { cause = detail::message_of(std::current_exception()); });
  world.on_fault(std::move(handler));
  if (!cause.empty()) refuse("the game cannot start from the save's checkpoint. " + cause);
}

// False if the frame goes otherwise than it did. A frame that had a fault then has a checksum.
bool SaveLoader::step() {
  World& world = simulation_->world();
  const Replay& replay = save_.replay;
  const std::int64_t frame = world.frame() + 1;
  const auto run = [&] { simulation_->step(replay.inputs.input(frame), replay.inputs.deliveries(frame)); };
  const detail::Outcome outcome = detail::Outcome::of(world, std::cref(run));
  const auto expected = replay.checksums.find(frame);
  if (expected == replay.checksums.end()) return !outcome.failed();
  return outcome.advanced && expected->second == world.checksum();
}

void SaveLoader::fall_back(const std::string& cause) {
  Replay& replay = save_.replay;
  if (!replay.header.start) {
    const std::uint32_t version = simulation_->game().version;
    refuse("the save cannot be loaded: " + cause + ", and it has no checkpoint to fall back to. " +
           (report_.game_version == version
                ? "Either the game has changed since, or it depends on state outside the world, which "
                  "--check or SessionOptions::check finds."
                : "It is of version " + std::to_string(report_.game_version) +
                      " of the game, and this is version " + std::to_string(version) + "."));
  }
  resume();
  report_.frames_lost = save_.frame() - replay.header.start->frame;
  replay.inputs.truncate(replay.header.start->frame);
  replay.checksums.clear();
  stage_ = Stage::complete;
}

bool SaveLoader::advance(const std::function<bool()>& go_on) {
  if (stage_ == Stage::over) refuse("this SaveLoader has finished or failed. Make a new one.");
  while (stage_ == Stage::running) {
    stage_ = Stage::over;  // should this throw
    const bool arrived = simulation_->world().frame() >= save_.frame();
    if (arrived ? simulation_->checksum() == save_.checksum : step()) {
      stage_ = arrived ? Stage::complete : Stage::running;
    } else {
      fall_back("by frame " + std::to_string(simulation_->world().frame()) +
                " its input leads elsewhere than it did");
    }
    if (go_on && !go_on()) break;
  }
  return stage_ == Stage::complete;
}

float SaveLoader::progress() const noexcept {
  const std::int64_t first = save_.replay.inputs.first_frame();
  if (stage_ != Stage::running || save_.frame() == first) return 1;
  return static_cast<float>(simulation_->world().frame() - first) / static_cast<float>(save_.frame() - first);
}

LoadedGame SaveLoader::finish() {
  advance({});
  stage_ = Stage::over;
  return {std::move(save_.replay), report_, save_.leaves_menus};
}

}  // namespace takt
