#include "takt/detail/rewind/saved_frames.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/exceptions.hpp"
#include "errors/failure_log.hpp"
#include "rewind/frame_store.hpp"
#include "takt/rollback.hpp"
#include "takt/world.hpp"

namespace takt::detail {
namespace {

// A sparse save copies the world once the frames since the last copy have taken as long as this many copies.
// So copying adds a third to the cost of play, and a load takes no longer than four copies.
constexpr int copies_worth_of_guesses = 3;
// The copy of a confirmed frame is never taken back, and loads tend to land on it.
constexpr int copies_worth_of_confirmed = 1;
constexpr std::int64_t most_frames_between_copies = 240;
constexpr std::size_t smallest_sparse_world = std::size_t{256} << 10U;  // a few microseconds to copy

}  // namespace

SavedFrames::SavedFrames(World& world, const RollbackOptions& options)
    : world_(&world),
      limit_(options.max_saved_frames),
      sparse_(options.sparse),
      checksum_(options.checksum),
      on_confirmed_(options.confirmed),
      needs_confirmed_(options.needs_confirmed),
      confirmed_(world.frame()),
      copies_(std::make_unique<FrameStore>()) {}

SavedFrames::SavedFrames(SavedFrames&& other) noexcept = default;
SavedFrames& SavedFrames::operator=(SavedFrames&& other) noexcept = default;
SavedFrames::~SavedFrames() = default;

std::int64_t SavedFrames::save() {
  const std::int64_t frame = world_->frame();
  const auto earlier = std::ranges::lower_bound(saved_, frame, {}, &Saved::frame) - saved_.begin();
  if (std::cmp_greater_equal(earlier, limit_)) {
    fail("Rollback::save() has " + std::to_string(limit_) + " frames saved, and the last confirmed is " +
         std::to_string(confirmed_) + ". Call confirm() as real input arrives, or raise max_saved_frames.");
  }
  const Saved added{frame, checksum_ ? checksum_() : world_->checksum(), frame > confirmed_ && needs_visit()};
  if (added.needs_visit || is_copy_due(copies_worth_of_guesses)) copy();
  saved_.erase(saved_.begin() + earlier, saved_.end());
  saved_.push_back(added);
  return frame;
}

bool SavedFrames::needs_visit() const { return on_confirmed_ && (!needs_confirmed_ || needs_confirmed_()); }

bool SavedFrames::is_copy_due(int copies_worth) const noexcept {
  if (!sparse_ || copies_->size() == 0) return true;
  const FrameStore::Keyframe& last = (*copies_)[copies_->size() - 1];
  return last.content->bytes.size() < smallest_sparse_world || since_copy_ >= copies_worth * copy_time_ ||
         world_->frame() - last.frame >= most_frames_between_copies;
}

// A copy into new memory takes far longer than the later ones, so a quicker one counts for more.
void SavedFrames::copy() {
  const Clock::time_point start = Clock::now();
  copies_->add_whole(*world_);
  const Clock::duration taken = Clock::now() - start;
  copy_time_ += (taken - copy_time_) / (taken < copy_time_ ? 2 : 8);
  since_copy_ = {};
}

const SavedFrames::Saved* SavedFrames::try_find(std::int64_t frame) const noexcept {
  const auto found = std::ranges::lower_bound(saved_, frame, {}, &Saved::frame);
  return found != saved_.end() && found->frame == frame ? &*found : nullptr;
}

const SavedFrames::Saved& SavedFrames::find(const char* call, std::int64_t frame) const {
  if (const Saved* saved = try_find(frame)) return *saved;
  fail(std::string{call} + " was given frame " + std::to_string(frame) +
       (frame < confirmed_ ? ", and frame " + std::to_string(confirmed_) +
                                 " is confirmed. Confirm a frame only when no earlier one is needed."
                           : ", which is not saved. Call save() in each frame that may be needed again."));
}

void SavedFrames::restore_copy_for(std::int64_t frame) {
  copies_->open(copies_->index_at(frame), [&](const Snapshot& snapshot) { world_->restore(snapshot); });
}

void SavedFrames::load_copy_for(std::int64_t frame) {
  find("Rollback::load()", frame);
  restore_copy_for(frame);
  since_copy_ = {};
  copies_->erase_after(frame);
  while (saved_.back().frame > frame) saved_.pop_back();
  while (!failed_.empty() && failed_.back().frame > frame) failed_.pop_back();
}

Outcome SavedFrames::timed(const std::function<Outcome()>& frame) {
  const Clock::time_point start = sparse_ ? Clock::now() : Clock::time_point{};
  Outcome outcome = frame();
  if (sparse_) since_copy_ += Clock::now() - start;
  if (!outcome.advanced) outcome.report(*world_);
  return outcome;
}

bool SavedFrames::run(const std::function<Outcome()>& frame) {
  Outcome outcome = timed(frame);
  if (!outcome.failed()) return true;
  failed_.push_back({world_->frame(), std::move(outcome)});
  return false;
}

void SavedFrames::run_again(const std::function<Outcome()>& frame) { timed(frame); }

std::uint64_t SavedFrames::checksum(std::int64_t frame) const {
  return find("Rollback::checksum()", frame).checksum;
}

std::optional<std::int64_t> SavedFrames::runs_again_after() const noexcept {
  return sparse_ && copies_->size() > 0 ? std::optional{(*copies_)[0].frame} : std::nullopt;
}

void SavedFrames::visit_up_to(std::int64_t frame) {
  constexpr const char* call = "RollbackOptions::confirmed";
  const std::int64_t present = world_->frame();
  if (present != confirmed_ + 1) find(call, present);  // or there is no way back
  const auto go_to = [&](std::int64_t wanted) {
    if (world_->frame() == wanted) return;
    if (world_->frame() == present && (*copies_)[copies_->index_at(present)].frame != present) copy();
    restore_copy_for(wanted);
  };
  Outcome visits;
  attempt(
      [&] {
        while (confirmed_ < frame) {
          const std::int64_t next = confirmed_ + 1;
          const bool visit =
              next == present && !try_find(next) ? needs_visit() : find(call, next).needs_visit;
          if (visit) go_to(next);
          confirmed_ = next;
          if (visit) on_confirmed_();
        }
      },
      [&] { visits.exception = safe_to_keep(runtime_of(*world_), std::current_exception()); });
  go_to(present);
  visits.report(*world_);
}

// A sparse one keeps the copy that leads to the confirmed frame, unless nothing is saved and it has grown
// old.
void SavedFrames::drop_copies() {
  if (!sparse_) return copies_->erase_before(confirmed_);
  if (saved_.empty() && is_copy_due(copies_worth_of_guesses)) return copies_->erase_after(-1);
  const std::size_t needed = copies_->index_at(confirmed_);
  if (needed < copies_->size()) copies_->erase_before((*copies_)[needed].frame);
}

void SavedFrames::confirm(std::int64_t frame) {
  if (frame > world_->frame()) {
    fail("Rollback::confirm() was given frame " + std::to_string(frame) + ", and the world is at frame " +
         std::to_string(world_->frame()) + ". Confirm a frame after it has run on real input.");
  }
  if (on_confirmed_ && frame > confirmed_) visit_up_to(frame);
  confirmed_ = std::max(confirmed_, frame);

  saved_.erase(saved_.begin(), std::ranges::lower_bound(saved_, confirmed_, {}, &Saved::frame));
  const bool stands_there = !saved_.empty() && confirmed_ == world_->frame();
  if (stands_there && since_copy_ > Clock::duration{} && is_copy_due(copies_worth_of_confirmed)) copy();
  drop_copies();
  while (!failed_.empty() && failed_.front().frame <= confirmed_) {
    const Outcome outcome = std::move(failed_.front().outcome);
    failed_.pop_front();
    outcome.report(*world_);
  }
}

}  // namespace takt::detail
