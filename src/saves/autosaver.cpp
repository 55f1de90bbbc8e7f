#include "saves/autosaver.hpp"

#include <algorithm>
#include <cassert>

#include "scenes/builder.hpp"
#include "takt/simulation.hpp"

namespace takt::detail {
namespace {

const Playthrough& playthrough_of(const Simulation& simulation) {
  return SaveProtocol::builder_of(simulation).playthrough;
}

// A game with `Game::progress` may never pass a checkpoint, and a crash must not cost all of its play. Each
// save rewrites the input since the checkpoint, so they grow rarer as that grows.
std::int64_t frames_between_saves(const Simulation& simulation) {
  const World& world = simulation.world();
  const std::int64_t input =
      std::min(world.frame() - simulation.checkpoint_frame(), save_file::worth_replaying);
  return std::max(std::int64_t{60} * world.frames_per_second(), input / 60);
}

}  // namespace

void Autosaver::begin(std::uint64_t in_slot) {
  release();
  claim_ = {.writer = save_file::random_id(), .displaces = in_slot};
  playthrough_ = save_file::random_id();
  unsaved_ = true;
  reached_.reset();
  pause_.reset();
  saved_frame_.reset();
  played_since_save_ = 0;
}

void Autosaver::begin_loaded(const Origin& origin, std::uint64_t in_slot) {
  begin(in_slot);
  unsaved_ = false;
  if (origin.whole()) claim_.origin = origin.lineage.id;
  if (origin.lineage.playthrough != 0) playthrough_ = origin.lineage.playthrough;
  if (enabled_ && own_ && !origin.replayed.empty())
    due_.push_back({Save::decode(origin.replayed), {.aside_only = true}});
}

void Autosaver::set_by_hand(bool by_hand) noexcept {
  by_hand_ = by_hand;
  if (!by_hand && std::exchange(own_, false)) touched_ = false;
  touched_ = touched_ || by_hand;
}

void Autosaver::before_frame(const Simulation& simulation, std::uint64_t in_slot) {
  if (unsaved_ && SaveProtocol::place_of(simulation) == Playthrough::Place::only_menus)
    claim_.displaces = in_slot;
  if (playthrough_of(simulation).left) claim_.displaces = in_slot;
  note_pause(simulation);
}

// It counts for a frame more, in which a scene that asked the menu acts on the answer.
void Autosaver::note_pause(const Simulation& simulation) {
  const std::int64_t frame = simulation.world().frame();
  if (enabled_ && SaveProtocol::place_of(simulation) == Playthrough::Place::menu_over_play) {
    const Builder& builder = SaveProtocol::builder_of(simulation);
    std::optional<Checkpoint> progress = pause_ ? std::move(pause_->outline.progress) : std::nullopt;
    if (!progress || progress->frame != builder.standing_progress_frame())
      progress = builder.standing_progress();
    pause_ = {frame, simulation.checkpoint_frame(), save_file::outline_of(simulation)};
    pause_->outline.progress = std::move(progress);
  } else if (pause_ && pause_->frame != frame - 1) {
    pause_.reset();
  }
}

void Autosaver::after_frame(const Simulation& simulation, const Present& present, std::int64_t played) {
  const std::int64_t frame = simulation.world().frame();
  const bool at_checkpoint = frame > 0 && simulation.checkpoint_frame() == frame;
  if (playthrough_of(simulation).faulted && !at_checkpoint) distrust();
  release();
  saved_frame_.reset();

  if (at_checkpoint) {
    std::optional<Checkpoint> reached = simulation.checkpoint();
    // After a rewind the game may reach it again.
    if (reached_ && reached_->frame == frame && reached_->value == reached->value) return;
    follow_playthrough(simulation);
    if (!may_save(simulation)) return;
    reached_ = std::move(reached);
    claim_.displaces_any = claim_.displaces_any || unsaved_;
    held_ = claimed(simulation, present());
    return;
  }
  follow_playthrough(simulation);
  const Playthrough::Place place = SaveProtocol::place_of(simulation);
  if (place == Playthrough::Place::only_menus) save_pause(simulation, present);
  if (place != Playthrough::Place::play || !simulation.game().progress || played == 0) return;
  played_since_save_ += played;
  if (played_since_save_ >= frames_between_saves(simulation)) quit(simulation, present);
}

bool Autosaver::acts_after(const Simulation& simulation) {
  const std::int64_t frame = simulation.world().frame();
  return frame <= simulation.checkpoint_frame() + 1 || playthrough_of(simulation).reentered_in == frame;
}

void Autosaver::follow_playthrough(const Simulation& simulation) {
  const Playthrough& playthrough = playthrough_of(simulation);
  const std::int64_t frame = simulation.world().frame();
  if (playthrough.begun_in == frame) begin(0);
  if (playthrough.reentered_in == frame)
    claim_ = {.writer = save_file::random_id(), .displaces = claim_.displaces};
}

void Autosaver::save_pause(const Simulation& simulation, const Present& present) {
  std::optional<Pause> pause = std::exchange(pause_, std::nullopt);
  if (!pause || pause->checkpoint_frame != simulation.checkpoint_frame() || !may_save(simulation)) return;
  Save& save = pause->outline;
  save.replay = present().replay;
  save.replay.inputs.truncate(pause->frame);
  save.replay.checksums.erase(save.replay.checksums.upper_bound(pause->frame), save.replay.checksums.end());
  save.lineage.id = save_file::random_id();
  due_.push_back(claimed(simulation, std::move(save)));
}

void Autosaver::quit(const Simulation& simulation, const Present& present) {
  release();
  if (may_save(simulation) && SaveProtocol::place_of(simulation) != Playthrough::Place::only_menus &&
      saved_frame_ != simulation.world().frame())
    due_.push_back(claimed(simulation, present()));
}

void Autosaver::release() {
  if (held_) due_.push_back(*std::exchange(held_, std::nullopt));
}

bool Autosaver::may_save(const Simulation& simulation) const {
  return enabled_ && touched_ && !playthrough_of(simulation).faulted;
}

// Until then the player may only be looking at an intro, or at a title that is not marked as a menu.
bool Autosaver::has_begun(const Simulation& simulation, const Save& save) const {
  return !simulation.game().resume || !unsaved_ || save.replay.header.start ||
         (save.progress && playthrough_of(simulation).came_from_menus);
}

PendingSave Autosaver::claimed(const Simulation& simulation, Save save) {
  assert(may_save(simulation) && save.lineage.id != 0);
  const bool begun = has_begun(simulation, save);
  Claim claim = claim_;
  if (!begun) claim.displaces = 0;
  if (!own_) claim = {.writer = claim_.writer, .aside_only = true};
  unsaved_ = !begun;
  saved_frame_ = save.frame();
  played_since_save_ = 0;
  save.name = SaveProtocol::autosave_name(simulation.saves());
  save.leaves_menus = true;
  save.lineage.writer = claim.writer;
  save.lineage.playthrough = own_ && begun ? playthrough_ : 0;
  return {std::move(save), claim};
}

// From now on, whatever else is in the slot was put there by somebody else.
void Autosaver::stored(const Claim& claim) noexcept {
  if (claim.writer != claim_.writer) return;
  claim_.origin = 0;
  if (claim.displaces_any) claim_.displaces_any = false;
}

PendingSave Autosaver::on_request(const Simulation& simulation, Save save, int slot) {
  save.leaves_menus = true;
  save.lineage.playthrough = has_begun(simulation, save) ? playthrough_ : 0;
  if (slot != SaveSlot::autosave) return {std::move(save), {}, slot};
  save.lineage.writer = claim_.writer;
  return {std::move(save), {.writer = claim_.writer, .origin = claim_.origin, .displaces_any = true}};
}

Claim Autosaver::on_erase() {
  reached_.reset();
  return own_ ? claim_ : Claim{.writer = claim_.writer, .aside_only = true};
}

}  // namespace takt::detail
