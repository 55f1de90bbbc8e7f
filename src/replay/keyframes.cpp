#include "takt/detail/keyframes.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "takt/world.hpp"

namespace takt::detail {
namespace {

constexpr std::int64_t spacing = 4;  // between the keyframes of new frames
constexpr std::size_t most_keyframes = 128;
constexpr std::int64_t longest_stride = 8;  // a seek back by up to this many frames is part of a rewind

}  // namespace

Keyframes::Keyframes(World& world, std::size_t budget)
    : world_(&world), budget_(budget), present_(world.frame()) {
  auto first = std::make_unique<Snapshot>(world.snapshot());
  held_ = latest_capacity_ = first->capacity();
  if (held_ > budget) {
    fail("A History's memory budget of " + std::to_string(budget) +
         " bytes cannot hold one snapshot, which takes " + std::to_string(held_) + ". Raise the budget.");
  }
  kept_.push_back({present_, present_, std::move(first)});
}

void Keyframes::check_undisturbed() const {
  if (!spoiled_ && world_->frame() == present_) return;
  fail("The world is not as its History left it in frame " + std::to_string(present_) +
       ". Step and seek only through the History; seek() puts the world back.");
}

void Keyframes::advance(std::size_t reserved, bool may_save) {
  while (kept_.back().frame > present_) take_out(kept_.size() - 1);
  kept_.back().goal = kept_.back().frame;
  ++present_;
  spoiled_ = false;
  reserved_ = reserved;
  trim();
  if (may_save && present_ - kept_.back().frame >= spacing) keep(present_);
}

void Keyframes::seek(std::int64_t target, const Rerun& rerun) {
  const std::int64_t stride = present_ - target;
  const bool usable = !spoiled_ && world_->frame() == present_ && stride <= 0;
  spoiled_ = true;  // until the world gets there
  present_ = target;
  if (stride <= longest_stride)
    for (std::int64_t i = 0; i < stride; ++i) prepare_rewind(rerun);

  const Keyframe& nearest = kept_[index_at(target)];
  if (!usable || nearest.frame > world_->frame()) world_->restore(*nearest.snapshot);

  // Leaves a keyframe halfway, and halfway again, for the seeks back that are likely to follow.
  for (std::int64_t from = nearest.frame; target - from >= 2 * spacing;) {
    from += (target - from) / 2;
    if (from < world_->frame()) continue;
    run_to(from, rerun);
    keep(from);
  }
  run_to(target, rerun);
  spoiled_ = false;
}

// A rewind that came to a wide gap would stall while it ran all of it again. So every step back does a few
// frames of that work early: it moves a keyframe towards the middle of the nearest gap that is wider than the
// way to it. Halving so, n frames back cost about log2(n) / 2 frames each, and need log2(n) keyframes.
void Keyframes::prepare_rewind(const Rerun& rerun) {
  const auto moving = [&](std::size_t i) {
    return kept_[i].frame < kept_[i].goal && kept_[i].goal < kept_[i + 1].frame;
  };
  std::size_t nearest = kept_.size();
  std::uint64_t widest = 0;
  for (std::size_t i = 0, last = index_at(present_); i < last; ++i) {
    const std::int64_t end = kept_[i + 1].frame;
    const std::int64_t width = end - kept_[i].frame;
    if (!moving(i) && width <= std::max(2 * spacing, present_ - end)) continue;
    nearest = i;
    widest = std::max(widest, static_cast<std::uint64_t>(width));
  }
  if (nearest == kept_.size()) return;

  const std::int64_t from = kept_[nearest].frame;
  const std::int64_t goal = moving(nearest) ? kept_[nearest].goal : (from + kept_[nearest + 1].frame) / 2;
  const auto effort = static_cast<std::int64_t>(std::bit_width(widest) / 2) + 2;
  world_->restore(*kept_[nearest].snapshot);
  run_to(std::min(goal, from + effort), rerun);
  keep(goal, moving(nearest) ? take_out(nearest) : nullptr);
}

void Keyframes::run_to(std::int64_t frame, const Rerun& rerun) {
  while (world_->frame() < frame) rerun(world_->frame() + 1);
}

// The last keyframe that is not after `frame`.
std::size_t Keyframes::index_at(std::int64_t frame) const noexcept {
  return static_cast<std::size_t>(std::ranges::upper_bound(kept_, frame, {}, &Keyframe::frame) -
                                  kept_.begin()) -
         1;
}

// The one whose loss leaves the narrowest gap for its distance from the present. Never the first.
// Distance counts a little more than in proportion, as few rewinds go far.
std::size_t Keyframes::least_useful() const noexcept {
  std::size_t least = 0;
  double least_use = std::numeric_limits<double>::infinity();
  for (std::size_t i = 1; i < kept_.size(); ++i) {
    const std::int64_t begin = kept_[i - 1].frame;
    const std::int64_t end = i + 1 < kept_.size() ? kept_[i + 1].frame : std::max(kept_[i].frame, present_);
    // What lies ahead can be reached by playing on, so it counts as much further away.
    const std::int64_t ahead = kept_[i].frame - present_;
    const std::int64_t frames = ahead > 0 ? 16 * ahead : std::max(present_ - end, std::int64_t{0});
    const auto distance = static_cast<double>(frames + (2 * spacing));
    const double use = static_cast<double>(end - begin) / (distance * std::sqrt(std::sqrt(distance)));
    if (use < least_use) {
      least = i;
      least_use = use;
    }
  }
  return least;
}

std::unique_ptr<Snapshot> Keyframes::take_out(std::size_t index) {
  auto snapshot = std::move(kept_[index].snapshot);
  kept_.erase(kept_.begin() + static_cast<std::ptrdiff_t>(index));
  held_ -= snapshot->capacity();
  return snapshot;
}

// Saves the world's frame, into the memory of a keyframe that makes way if there is no room for another.
void Keyframes::keep(std::int64_t goal, std::unique_ptr<Snapshot> spare) {
  const auto full = [&] {
    return kept_.size() >= most_keyframes || reserved_ + held_ + latest_capacity_ > budget_;
  };
  while (full() && kept_.size() > 1) spare = take_out(least_useful());
  if (full()) return;
  if (!spare) spare = std::make_unique<Snapshot>();

  world_->snapshot(*spare);
  latest_capacity_ = spare->capacity();
  const std::int64_t frame = world_->frame();
  kept_.insert(kept_.begin() + static_cast<std::ptrdiff_t>(index_at(frame) + 1),
               {frame, goal, std::move(spare)});
  held_ += latest_capacity_;
  trim();
}

void Keyframes::trim() {
  while (reserved_ + held_ > budget_ && kept_.size() > 1) take_out(least_useful());
}

}  // namespace takt::detail
