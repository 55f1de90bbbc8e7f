#include "takt/saves/save.hpp"

#include <algorithm>
#include <random>

#include "base/exceptions.hpp"
#include "saves/save_file.hpp"
#include "scenes/builder.hpp"
#include "takt/detail/base/text.hpp"
#include "takt/detail/saves/files.hpp"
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

}  // namespace

Save save_file::outline_of(const Simulation& simulation) {
  return {.checksum = simulation.checksum(),
          .watched = is_watched(simulation),
          .date = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()),
          .frames_played = SaveProtocol::builder_of(simulation).playthrough.frames_played};
}

// Should it throw, the game is still saved. It is a fault the next time that a frame asks.
std::optional<Checkpoint> save_file::progress_of(const Simulation& simulation) {
  const Builder& builder = SaveProtocol::builder_of(simulation);
  std::optional<Checkpoint> progress;
  attempt([&] { progress = builder.ask_progress(); }, log_current_exception);
  return progress ? progress : builder.standing_progress();
}

std::optional<detail::SavedFingerprint> save_file::fingerprint_of(const Simulation& simulation) {
  if (SaveProtocol::builder_of(simulation).prepared_state && simulation.checkpoint_frame() > 0)
    return std::nullopt;
  return detail::SavedFingerprint{fingerprint_version, simulation.world().fingerprint(),
                                  picture_of(simulation, false).digest};
}

std::uint64_t save_file::random_id() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>{1}(device);
}

Save Save::of(const Session& session) { return of(session.simulation(), session.recording()); }

Save Save::of(const Simulation& simulation, const Replay& recording) {
  const std::int64_t frame = simulation.world().frame();
  if (frame > std::max(recording.inputs.last_frame(), simulation.checkpoint_frame())) {
    detail::fail("Cannot save: the game is in frame " + std::to_string(frame) +
                 ", and its input is recorded only up to frame " +
                 std::to_string(recording.inputs.last_frame()) +
                 ". Step it through its Session, not through the Simulation or the World.");
  }
  Save save = save_file::outline_of(simulation);
  save.replay = detail::part_of(recording, detail::header_of(simulation), frame);
  save.progress = save_file::progress_of(simulation);
  save.lineage.id = save_file::random_id();
  save.fingerprint = save_file::fingerprint_of(simulation);
  return save;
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
