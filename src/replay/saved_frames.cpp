#include "takt/detail/saved_frames.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "exceptions.hpp"
#include "takt/world.hpp"
#include "tasks/failure_log.hpp"

namespace takt::detail {

SavedFrames::SavedFrames(World& world, std::size_t limit, std::function<std::uint64_t()> checksum,
                         std::function<void()> on_confirmed)
    : world_(&world),
      limit_(limit),
      checksum_(std::move(checksum)),
      on_confirmed_(std::move(on_confirmed)),
      confirmed_(world.frame()) {}

std::int64_t SavedFrames::save() {
  const std::int64_t frame = world_->frame();
  std::size_t place = count_;
  while (place > 0 && saved_[place - 1].frame >= frame) --place;
  if (place >= limit_) {
    fail("Rollback::save() has " + std::to_string(limit_) + " frames saved, and the last confirmed is " +
         std::to_string(confirmed_) + ". Call confirm() as real input arrives, or raise max_saved_frames.");
  }
  if (place == saved_.size()) saved_.emplace_back();

  Saved& saved = saved_[place];
  const std::uint64_t sum = checksum_ ? checksum_() : world_->checksum();
  world_->snapshot(saved.snapshot);
  saved.frame = frame;
  saved.checksum = sum;
  count_ = place + 1;
  return frame;
}

const SavedFrames::Saved& SavedFrames::find(const char* call, std::int64_t frame) const {
  for (std::size_t i = 0; i < count_; ++i)
    if (saved_[i].frame == frame) return saved_[i];
  fail(std::string{call} + " was given frame " + std::to_string(frame) +
       (frame < confirmed_ ? ", and frame " + std::to_string(confirmed_) +
                                 " is confirmed. Confirm a frame only when no earlier one is needed."
                           : ", which is not saved. Call save() in each frame that may be needed again."));
}

void SavedFrames::load(std::int64_t frame) {
  world_->restore(find("Rollback::load()", frame).snapshot);
  while (saved_[count_ - 1].frame > frame) --count_;
  while (!failed_.empty() && failed_.back().frame > frame) failed_.pop_back();
}

void SavedFrames::note(Outcome outcome) {
  if (!outcome.advanced) return outcome.report(*world_);
  if (outcome.failed()) failed_.push_back({world_->frame(), std::move(outcome)});
}

std::uint64_t SavedFrames::checksum(std::int64_t frame) const {
  return find("Rollback::checksum()", frame).checksum;
}

void SavedFrames::visit_up_to(std::int64_t frame) {
  constexpr const char* call = "RollbackOptions::confirmed";
  const Snapshot& present = find(call, world_->frame()).snapshot;
  Outcome visits;
  attempt(
      [&] {
        while (confirmed_ < frame) {
          world_->restore(find(call, confirmed_ + 1).snapshot);
          ++confirmed_;
          on_confirmed_();
        }
      },
      [&] { visits.exception = safe_to_keep(runtime_of(*world_), std::current_exception()); });
  world_->restore(present);
  visits.report(*world_);
}

void SavedFrames::confirm(std::int64_t frame) {
  if (frame > world_->frame()) {
    fail("Rollback::confirm() was given frame " + std::to_string(frame) + ", and the world is at frame " +
         std::to_string(world_->frame()) + ". Confirm a frame after it has run on real input.");
  }
  if (on_confirmed_ && frame > confirmed_) visit_up_to(frame);
  confirmed_ = std::max(confirmed_, frame);

  const auto end = saved_.begin() + static_cast<std::ptrdiff_t>(count_);
  const auto needed = std::ranges::lower_bound(saved_.begin(), end, confirmed_, {}, &Saved::frame);
  count_ = static_cast<std::size_t>(end - needed);
  std::rotate(saved_.begin(), needed, end);

  while (!failed_.empty() && failed_.front().frame <= confirmed_) {
    const Outcome outcome = std::move(failed_.front().outcome);
    failed_.pop_front();
    outcome.report(*world_);
  }
}

}  // namespace takt::detail
