#include "takt/detail/rewind/saved_frames.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/exceptions.hpp"
#include "errors/failure_log.hpp"
#include "rewind/frame_store.hpp"
#include "takt/world.hpp"

namespace takt::detail {

SavedFrames::SavedFrames(World& world, std::size_t limit, std::function<std::uint64_t()> checksum,
                         std::function<void()> on_confirmed)
    : world_(&world),
      limit_(limit),
      checksum_(std::move(checksum)),
      on_confirmed_(std::move(on_confirmed)),
      confirmed_(world.frame()),
      saved_(std::make_unique<FrameStore>()) {}

SavedFrames::SavedFrames(SavedFrames&& other) noexcept = default;
SavedFrames& SavedFrames::operator=(SavedFrames&& other) noexcept = default;
SavedFrames::~SavedFrames() = default;

std::int64_t SavedFrames::save() {
  const std::int64_t frame = world_->frame();
  if (saved_->index_at(frame - 1) + 1 >= limit_) {
    fail("Rollback::save() has " + std::to_string(limit_) + " frames saved, and the last confirmed is " +
         std::to_string(confirmed_) + ". Call confirm() as real input arrives, or raise max_saved_frames.");
  }
  saved_->add_whole(*world_, checksum_ ? checksum_() : world_->checksum());
  return frame;
}

std::size_t SavedFrames::find(const char* call, std::int64_t frame) const {
  const std::size_t index = saved_->index_at(frame);
  if (index < saved_->size() && (*saved_)[index].frame == frame) return index;
  fail(std::string{call} + " was given frame " + std::to_string(frame) +
       (frame < confirmed_ ? ", and frame " + std::to_string(confirmed_) +
                                 " is confirmed. Confirm a frame only when no earlier one is needed."
                           : ", which is not saved. Call save() in each frame that may be needed again."));
}

void SavedFrames::restore(const char* call, std::int64_t frame) {
  saved_->open(find(call, frame), [&](const Snapshot& snapshot) { world_->restore(snapshot); });
}

void SavedFrames::load(std::int64_t frame) {
  restore("Rollback::load()", frame);
  saved_->erase_after(frame);
  while (!failed_.empty() && failed_.back().frame > frame) failed_.pop_back();
}

bool SavedFrames::note(Outcome outcome) {
  if (!outcome.advanced) outcome.report(*world_);
  if (!outcome.failed()) return true;
  failed_.push_back({world_->frame(), std::move(outcome)});
  return false;
}

std::uint64_t SavedFrames::checksum(std::int64_t frame) const {
  return (*saved_)[find("Rollback::checksum()", frame)].checksum;
}

void SavedFrames::visit_up_to(std::int64_t frame) {
  constexpr const char* call = "RollbackOptions::confirmed";
  const std::int64_t present = world_->frame();
  if (present != confirmed_ + 1) static_cast<void>(find(call, present));  // or there is no way back
  const auto go_to = [&](std::int64_t wanted) {
    if (world_->frame() != wanted) restore(call, wanted);
  };
  Outcome visits;
  attempt(
      [&] {
        while (confirmed_ < frame) {
          go_to(confirmed_ + 1);
          ++confirmed_;
          on_confirmed_();
        }
      },
      [&] { visits.exception = safe_to_keep(runtime_of(*world_), std::current_exception()); });
  go_to(present);
  visits.report(*world_);
}

void SavedFrames::confirm(std::int64_t frame) {
  if (frame > world_->frame()) {
    fail("Rollback::confirm() was given frame " + std::to_string(frame) + ", and the world is at frame " +
         std::to_string(world_->frame()) + ". Confirm a frame after it has run on real input.");
  }
  if (on_confirmed_ && frame > confirmed_) visit_up_to(frame);
  confirmed_ = std::max(confirmed_, frame);

  saved_->erase_before(confirmed_);
  while (!failed_.empty() && failed_.front().frame <= confirmed_) {
    const Outcome outcome = std::move(failed_.front().outcome);
    failed_.pop_front();
    outcome.report(*world_);
  }
}

}  // namespace takt::detail
