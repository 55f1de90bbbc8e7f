#include "takt/detail/rewind/keyframes.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "base/exceptions.hpp"
#include "rewind/frame_store.hpp"
#include "takt/world.hpp"

namespace takt::detail {
namespace {

constexpr std::int64_t spacing = 4;  // between the keyframes of new frames
constexpr std::size_t most_keyframes = 1536;
constexpr std::size_t most_snapshots = 128;  // more keyframes than this may take only the memory of as many
constexpr std::int64_t longest_stride = 8;   // a seek back by up to this many frames is part of a rewind
constexpr std::int64_t short_way = 16;       // a seek that runs no more frames is never put off
constexpr std::int64_t no_frame = -1;

}  // namespace

Keyframes::Keyframes(World& world, std::size_t budget)
    : world_(&world),
      budget_(budget),
      present_(world.frame()),
      focus_(present_),
      kept_(std::make_unique<FrameStore>()) {
  kept_->add(world, present_);
  if (memory() > budget) {
    fail("A History's memory budget of " + std::to_string(budget) +
         " bytes cannot hold one snapshot, which takes " + std::to_string(memory()) + ". Raise the budget.");
  }
}

Keyframes::Keyframes(Keyframes&& other) noexcept = default;
Keyframes& Keyframes::operator=(Keyframes&& other) noexcept = default;
Keyframes::~Keyframes() = default;

std::size_t Keyframes::memory() const noexcept { return kept_ ? kept_->memory() : 0; }
std::size_t Keyframes::count() const noexcept { return kept_->size(); }

void Keyframes::begin_frame() {
  if (world_->frame() == present_ && !std::exchange(spoiled_, true)) return;
  fail("The world is not as its History left it in frame " + std::to_string(present_) +
       ". Step and seek only through the History; seek() puts the world back.");
}

void Keyframes::advance(std::size_t reserved, bool may_save) {
  kept_->erase_after(present_);
  origin_.reset();
  progress_.reset();
  focus_ = ++present_;
  spoiled_ = false;
  reserved_ = reserved;
  trim(no_frame);
  if (rest_ > 0) --rest_;
  if (!may_save || rest_ > 0 || present_ - (*kept_)[count() - 1].frame < spacing) return;
  keep(present_);
  if (count() == 1) rest_ = 16 * spacing;  // it did not fit, and the next is unlikely to
}

bool Keyframes::seek(std::int64_t target, const Rerun& rerun, const std::function<bool()>& go_on) {
  const std::int64_t stride = present_ - target;
  const bool intact = !spoiled_ && world_->frame() == present_;
  const bool runs_on = intact && stride <= 0;
  const std::size_t start = kept_->index_at(target);

  focus_ = target;
  const bool in_parts = go_on && intact && target - (*kept_)[start].frame > short_way;
  if (in_parts && !origin_) mark(origin_);
  bool on_the_way = runs_on;  // the world is at a frame of this timeline, and not past the target
  if (stride <= longest_stride && !progress_)
    for (std::int64_t i = 0; i < stride; ++i) on_the_way |= prepare_rewind(rerun);

  // Where the heap forbids a restore, the world gets there by running on.
  const std::size_t nearest = kept_->index_at(target);
  const auto gains = [&](std::int64_t frame) { return !on_the_way || frame > world_->frame(); };
  if (progress_ && progress_->frame <= target && progress_->frame > (*kept_)[nearest].frame &&
      gains(progress_->frame))
    on_the_way |= load(progress_->snapshot);
  if (gains((*kept_)[nearest].frame)) on_the_way |= load(nearest);
  if (!on_the_way) {
    focus_ = present_;
    raise(SeekRefused{"Going back to frame " + std::to_string(target) + " is refused: " + harm_});
  }

  spoiled_ = true;  // until the world gets there
  present_ = target;
  if (!run_towards_target(rerun, in_parts ? go_on : nullptr)) {
    mark(progress_);
    if (load(origin_->snapshot)) {
      present_ = origin_->frame;
      spoiled_ = false;
      return false;
    }
    run_towards_target(rerun, nullptr);
  }
  origin_.reset();
  progress_.reset();
  spoiled_ = false;
  return true;
}

// Leaves a keyframe halfway, and halfway again, for the seeks back that are likely to follow.
bool Keyframes::run_towards_target(const Rerun& rerun, const std::function<bool()>& go_on) {
  for (std::int64_t stop = (*kept_)[kept_->index_at(world_->frame())].frame; stop < focus_;) {
    stop = focus_ - stop >= 2 * spacing ? stop + ((focus_ - stop) / 2) : focus_;
    while (world_->frame() < stop) {
      rerun(world_->frame() + 1);
      if (go_on && world_->frame() < stop && !go_on()) return false;
    }
    if (world_->frame() == stop && stop < focus_) keep(stop);
  }
  return true;
}

// A rewind that came to a wide gap would stall while it ran all of it again. So every step back does a few
// frames of that work early: it moves a keyframe towards the middle of the nearest gap that is wider than the
// way to it. Halving so, n frames back cost about log2(n) / 2 frames each, and need log2(n) keyframes.
// True if it has moved the world.
bool Keyframes::prepare_rewind(const Rerun& rerun) {
  const FrameStore& kept = *kept_;
  const auto moving = [&](std::size_t i) {
    return kept[i].frame < kept[i].goal && kept[i].goal < kept[i + 1].frame;
  };
  std::size_t nearest = kept.size();
  std::uint64_t widest = 0;
  for (std::size_t i = 0, last = kept.index_at(focus_); i < last; ++i) {
    const std::int64_t end = kept[i + 1].frame;
    const std::int64_t width = end - kept[i].frame;
    if (!moving(i) && width <= std::max(2 * spacing, focus_ - end)) continue;
    nearest = i;
    widest = std::max(widest, static_cast<std::uint64_t>(width));
  }
  if (nearest == kept.size() || !load(nearest)) return false;

  const std::int64_t from = kept[nearest].frame;
  const std::int64_t goal = moving(nearest) ? kept[nearest].goal : (from + kept[nearest + 1].frame) / 2;
  const auto effort = static_cast<std::int64_t>(std::bit_width(widest) / 2) + 2;
  while (world_->frame() < std::min(goal, from + effort)) rerun(world_->frame() + 1);
  if (moving(nearest)) kept_->erase(nearest);
  keep(goal);
  return true;
}

// False if the heap forbids it. Nothing has changed then, nor when the world refuses.
bool Keyframes::load(Snapshot& snapshot) {
  harm_ = try_restore(*world_, data_of(snapshot));
  if (!harm_.empty()) return false;
  spoiled_ = true;
  present_ = focus_;
  return true;
}

bool Keyframes::load(std::size_t index) {
  return kept_->open(index, [&](Snapshot& snapshot) { return load(snapshot); });
}

void Keyframes::mark(std::optional<Bookmark>& bookmark) {
  Bookmark marked = bookmark ? *std::exchange(bookmark, std::nullopt) : Bookmark{};
  world_->snapshot(marked.snapshot);
  marked.frame = world_->frame();
  bookmark = std::move(marked);
}

void Keyframes::keep(std::int64_t goal) {
  const std::int64_t frame = world_->frame();
  if ((*kept_)[kept_->index_at(frame)].frame == frame) return;
  kept_->add(*world_, goal);
  trim(frame);
}

bool Keyframes::overfull() const noexcept {
  return reserved_ + memory() > budget_ || count() > most_keyframes ||
         (count() > most_snapshots && memory() / most_snapshots > kept_->latest_size());
}

// The one whose loss adds the least running again, for its distance and for the bytes that it frees. Distance
// counts a little more than in proportion, as few rewinds go far. Never the first, and `spared` only last.
std::size_t Keyframes::least_useful(std::int64_t spared) const noexcept {
  const FrameStore& kept = *kept_;
  std::size_t least = 1;
  double least_use = std::numeric_limits<double>::infinity();
  for (std::size_t i = 1; i < kept.size(); ++i) {
    if (kept[i].frame == spared) continue;
    const std::int64_t begin = kept[i - 1].frame;
    const std::int64_t end = i + 1 < kept.size() ? kept[i + 1].frame : std::max(kept[i].frame + 1, focus_);
    const std::int64_t place = kept[i].goal < end ? kept[i].goal : kept[i].frame;
    // What lies ahead can be reached by playing on, so it counts as much further away.
    const std::int64_t ahead = kept[i].frame - focus_;
    const std::int64_t frames = ahead > 0 ? 16 * ahead : std::max(focus_ - end, std::int64_t{0});
    const auto distance = static_cast<double>(frames + (2 * spacing));
    const double added = static_cast<double>(place - begin) * static_cast<double>(end - place);
    const double price = static_cast<double>(kept[i].saving) * distance * distance;
    // The square of added / (saving * distance^2.5), which needs no root.
    if (added * added < least_use * price * price * distance) {
      least = i;
      least_use = added * added / (price * price * distance);
    }
  }
  return least;
}

void Keyframes::trim(std::int64_t spared) {
  while (count() > 1 && overfull()) kept_->erase(least_useful(spared), true);
}

}  // namespace takt::detail
