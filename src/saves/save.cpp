#include "takt/saves/save.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "exceptions.hpp"
#include "saves/save_file.hpp"
#include "scenes/builder.hpp"
#include "takt/detail/files.hpp"
#include "takt/detail/text.hpp"
#include "takt/session.hpp"
#include "takt/simulation.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace save_file = detail::save_file;
namespace {

bool is_watched(const Simulation& simulation) {
  const detail::WatchList& watches = detail::runtime_of(simulation.world()).state->watches;
  return std::any_of(watches.begin(), watches.end(), [](const detail::WatchEntry& watch) {
    return watch.reader.watched == Watched::everywhere;
  });
}

Save save_with(const Simulation& simulation, Replay replay) {
  if (const std::int64_t frame = simulation.world().frame(); replay.inputs.last_frame() != frame) {
    detail::fail("Cannot save: the game is in frame " + std::to_string(frame) +
                 ", and its input is recorded only up to frame " +
                 std::to_string(replay.inputs.last_frame()) +
                 ". Step it through its Session, not through the Simulation or the World.");
  }
  Save save = save_file::outline_of(simulation);
  save.replay = std::move(replay);
  save.progress = save_file::progress_of(simulation);
  save.lineage.id = save_file::random_id();
  save.fingerprint = save_file::fingerprint_of(simulation);
  return save;
}

}  // namespace

Save save_file::outline_of(const Simulation& simulation) {
  return {.checksum = simulation.checksum(),
          .watched = is_watched(simulation),
          .date = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()),
          .frames_played = SaveDesk::builder_of(simulation).playthrough.frames_played};
}

// Should it throw, the game is still saved. It is a fault the next time that a frame asks.
std::optional<Checkpoint> save_file::progress_of(const Simulation& simulation) {
  const Builder& builder = SaveDesk::builder_of(simulation);
  std::optional<Checkpoint> progress;
  attempt([&] { progress = builder.ask_progress(); }, print_current_exception);
  return progress ? progress : builder.standing_progress();
}

std::optional<detail::SavedFingerprint> save_file::fingerprint_of(const Simulation& simulation) {
  if (SaveDesk::builder_of(simulation).prepared_state && simulation.checkpoint_frame() > 0)
    return std::nullopt;
  return detail::SavedFingerprint{fingerprint_version, simulation.world().fingerprint(),
                                  picture_of(simulation, false).digest};
}

std::uint64_t save_file::random_id() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>{1}(device);
}

Save Save::of(const Session& session) {
  return save_with(session.simulation(), session.recording_since_checkpoint());
}

Save Save::of(const Simulation& simulation, const Replay& recording) {
  const std::int64_t first = simulation.checkpoint_frame();
  const std::int64_t last = simulation.world().frame();
  Replay replay{recording.header,
                InputLog<Input>{first},
                {recording.checksums.lower_bound(first), recording.checksums.upper_bound(last)}};
  replay.header.game_version = simulation.game().version;
  replay.header.start = simulation.checkpoint();
  replay.header.rules = simulation.world().rules();
  replay.inputs.append(recording.inputs, last);
  return save_with(simulation, std::move(replay));
}

Save Save::load(const std::filesystem::path& file) {
  return decode(detail::read_file(file, detail::save_envelope.size_limit), file.string());
}

void detail::check_save_target(const std::filesystem::path& file, std::string_view game,
                               std::uint32_t version) {
  std::string obstacle;
  std::error_code error;
  if (exists(file, error) && !is_regular_file(file, error)) {
    obstacle = file.string() + ": this is not a plain file.";
  } else if (exists(file, error) && !is_empty(file, error)) {
    detail::attempt(
        [&] {
          if (const Trouble misfit = save_file::Summary::of(Save::load(file)).misfit(game, version))
            obstacle = file.string() + ": " + misfit.detail;
        },
        [&] { obstacle = detail::message_of(std::current_exception()); });
  }
  if (!obstacle.empty()) detail::fail(obstacle + " It is left as it is: save under another name.");
}

void Save::save(const std::filesystem::path& file) const {
  detail::check_save_target(file, replay.header.game, replay.header.game_version);
  detail::replace_file(file, encode());
}

}  // namespace takt
