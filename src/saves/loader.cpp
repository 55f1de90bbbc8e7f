#include "takt/saves/loader.hpp"

#include <algorithm>
#include <utility>

#include "base/exceptions.hpp"
#include "saves/save_file.hpp"
#include "scenes/builder.hpp"
#include "takt/detail/replay/replay_player.hpp"
#include "takt/simulation.hpp"

namespace takt {
namespace {

// Empty if it cannot be told. Within one version of the game a picture that differs says nothing of the
// world: `draw` may depend on the player's language.
std::optional<bool> has_same_fingerprint(const Simulation& simulation, const Save& save) {
  const std::optional<detail::SavedFingerprint>& then = save.fingerprint;
  const std::optional<detail::SavedFingerprint> now =
      then ? detail::save_file::fingerprint_of(simulation) : std::nullopt;
  if (!now || !then || now->version != then->version) return std::nullopt;
  if (now->world != then->world) return false;
  if (save.replay.header.game_version == simulation.game().version) return true;
  if (!now->picture || !then->picture) return std::nullopt;
  if (now->picture != then->picture) return false;
  return *now->picture == 0 ? std::nullopt : std::optional{true};  // that nothing is drawn proves nothing
}

}  // namespace

SaveLoader::SaveLoader(Simulation& simulation, Save save, std::string source)
    : simulation_(&simulation),
      save_(std::move(save)),
      source_(std::move(source)),
      report_{.game_version = save_.replay.header.game_version, .newest_lost = save_.newest_lost} {
  const Game& game = simulation.game();
  const World& world = simulation.world();
  const ReplayHeader& header = save_.replay.header;
  if (const detail::Trouble misfit = detail::save_file::Summary::of(save_).misfit(game.name, game.version))
    refuse(misfit.detail);
  if (world.frame() != 0 || world.seed() != header.seed)
    refuse("a SaveLoader needs a new simulation, made with the seed and the rules of save.replay.header.");
  detail::ReplayPlayer{simulation, save_.replay}.adopt_rules();

  if (header.frames_per_second != game.frames_per_second) {
    fall_back("the save has " + std::to_string(header.frames_per_second) + " frames a second, and the game " +
              std::to_string(game.frames_per_second));
  } else if (header.start && !try_resume(*header.start).empty()) {
    fall_back({});
  } else {
    compare_progress();
  }
}

void SaveLoader::refuse(const std::string& cause) const { detail::fail(source_ + ": " + cause); }

// Gives why it failed, or nothing.
std::string SaveLoader::try_resume(const Checkpoint& checkpoint) {
  const detail::Outcome outcome =
      detail::Outcome::of(simulation_->world(), [&] { simulation_->resume(checkpoint); });
  if (outcome.exception) return detail::message_of(outcome.exception) + ' ';
  return outcome.fault ? outcome.fault->what() + std::string{" "} : "";
}

// False if the frame goes otherwise than it did. A frame that had a fault then has a checksum.
bool SaveLoader::step() {
  const detail::ReplayPlayer player{*simulation_, save_.replay};
  const Stepper<Input> stepper{*simulation_};
  const detail::Outcome outcome = player.step(
      [&](const Input& input, Deliveries deliveries) { return attempt_frame(stepper, input, deliveries); });
  compare_progress();
  return outcome.advanced && player.agrees().value_or(!outcome.failed());
}

void SaveLoader::compare_progress() {
  if (!save_.progress || save_.progress->frame != simulation_->world().frame()) return;
  const std::optional<Checkpoint> now = detail::save_file::progress_of(*simulation_);
  same_progress_ = now && now->value == save_.progress->value;
  if (same_progress_) detail::SaveProtocol::builder_of(*simulation_).set_standing_progress(*now);
}

// The input has led to the save's checksum. Whether it has led to the saved game is another matter.
void SaveLoader::arrive() {
  const Game& game = simulation_->game();
  const bool ran = save_.frame() > save_.replay.inputs.first_frame();
  const bool patched = ran && report_.game_version != game.version;
  const bool has_progress = save_.progress && game.progress;
  const std::optional<bool> alike = ran ? has_same_fingerprint(*simulation_, save_) : std::nullopt;
  const bool proven = has_progress ? same_progress_ : alike.value_or(false);
  const bool trusted =
      alike.value_or(true) && (has_progress ? same_progress_ : proven || save_.watched || !patched);
  if (trusted || (!save_.progress && !save_.replay.header.start)) {
    report_.unproven = !trusted || (patched && !proven);
    stage_ = Stage::complete;
    return;
  }
  if (ran) {
    Save replayed = save_;
    replayed.replay.header.game_version = game.version;
    replayed.progress = detail::save_file::progress_of(*simulation_);
    replayed.fingerprint = detail::save_file::fingerprint_of(*simulation_);
    replayed.lineage = {.id = detail::save_file::random_id(), .playthrough = save_.lineage.playthrough};
    replayed_ = replayed.encode();
  }
  fall_back("its input leads to another game than it did");
}

void SaveLoader::fall_back(const std::string& cause) {
  Replay& replay = save_.replay;
  std::string refusal;
  for (const std::optional<Checkpoint>* start : {&save_.progress, &replay.header.start}) {
    if (!*start) continue;
    refusal = try_resume(**start);
    if (!refusal.empty()) continue;
    report_.from_progress = start == &save_.progress;
    report_.frames_lost = save_.frame() - (*start)->frame;
    replay.inputs = InputLog<Input>{(*start)->frame};
    replay.checksums.clear();
    if (report_.from_progress) replay.header.start = std::move(save_.progress);
    stage_ = Stage::complete;
    return;
  }
  if (!refusal.empty()) refuse("the game cannot start from the save's checkpoint. " + refusal);
  const std::uint32_t version = simulation_->game().version;
  refuse("the save cannot be loaded: " + cause + ", and it has no checkpoint to fall back to. " +
         (report_.game_version == version
              ? "Either the game has changed since, or it depends on state outside the world, which "
                "--check or SessionOptions::check finds."
              : "It is of version " + std::to_string(report_.game_version) +
                    " of the game, and this is version " + std::to_string(version) + "."));
}

bool SaveLoader::advance(const std::function<bool()>& go_on) {
  if (stage_ == Stage::over) refuse("this SaveLoader has finished or failed. Make a new one.");
  while (stage_ == Stage::running) {
    stage_ = Stage::over;  // should this throw
    const bool arrived = simulation_->world().frame() >= save_.frame();
    if (arrived && simulation_->checksum() == save_.checksum) {
      arrive();
    } else if (!arrived && step()) {
      stage_ = Stage::running;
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
  detail::SaveProtocol::builder_of(*simulation_).playthrough = {
      .frames_played = std::max<std::int64_t>(save_.frames_played - report_.frames_lost, 0)};
  return {std::move(save_.replay),
          report_,
          save_.leaves_menus,
          {save_.lineage, report_, std::move(replayed_), detail::save_file::random_id()}};
}

}  // namespace takt
