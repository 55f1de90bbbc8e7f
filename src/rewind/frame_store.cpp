#include "rewind/frame_store.hpp"

#include <algorithm>
#include <utility>

#include "takt/world.hpp"

namespace takt::detail {
namespace {

using Bytes = std::vector<std::byte>;
using Content = FrameStore::Content;

// A snapshot that differs by more than this share is kept whole, which is quicker to save and to restore.
constexpr std::size_t patch_share = 3;
// A restore applies patches of at most about this many times the snapshot's size.
constexpr std::size_t chain_length = 3;

Shape shape_of(const Content& content) noexcept { return {content.layout.extents, content.size}; }

Bytes copy_of(Patch patch) { return {patch.begin(), patch.end()}; }

// The little room to spare lets the memory serve a later snapshot of a world that grows.
Bytes roomy_copy_of(const Bytes& bytes) {
  Bytes copy;
  copy.reserve(bytes.size() + (bytes.size() / 64));
  copy.assign(bytes.begin(), bytes.end());
  return copy;
}

Bytes take_or_copy(Bytes& bytes) {
  return bytes.capacity() - bytes.size() <= bytes.size() / 32 ? std::exchange(bytes, {})
                                                              : roomy_copy_of(bytes);
}

// Scratch memory follows a world that shrinks.
void let_go_if_oversized(Bytes& bytes, std::size_t size) noexcept {
  if (bytes.capacity() / 4 > size) bytes = Bytes{};
}

}  // namespace

void FrameStore::Lent::swap() const noexcept {
  std::swap(loan_.layout, layout_);
  loan_.bytes.swap(bytes_);
}

std::size_t FrameStore::index_at(std::int64_t frame) const noexcept {
  const auto after = std::ranges::upper_bound(kept_, frame, {}, &Keyframe::frame);
  return static_cast<std::size_t>(after - kept_.begin()) - 1;
}

void FrameStore::add(const World& world, std::int64_t goal) {
  auto& [layout, bytes] = data_of(fresh_);
  let_go_if_oversized(bytes, latest_size_);
  world.snapshot(fresh_);
  latest_size_ = bytes.size();
  // The scratch snapshot must not keep the layout, or it would keep constants alive.
  Keyframe added{.frame = world.frame(),
                 .goal = goal,
                 .content = std::make_unique<Content>(Content{std::exchange(layout, {}), {}, bytes.size()})};
  Content& content = *added.content;

  const Image image{shape_of(content), bytes.data()};
  const std::size_t index = kept_.empty() ? 0 : index_at(added.frame) + 1;
  const bool appends = index == kept_.size();
  added.splits_chain = index > 0 && chain_weight(index - 1) > chain_length * content.size;
  const bool patched = index > 0 && !added.splits_chain && worth_comparing(appends) &&
                       patcher_.compare(image_of(index - 1), image, content.size / patch_share);
  if (patched) misses_ = 0;
  Bytes own = patched ? copy_of(patcher_.patch()) : Bytes{};

  // The next one was a patch to another, so it is made anew.
  const bool rebases = !appends && !kept_[index].whole;
  const bool next_patched = rebases && patcher_.compare(image, image_of(index), kept_[index].content->size);
  Bytes next;
  if (rebases) next = next_patched ? copy_of(patcher_.patch()) : roomy_copy_of(built_);
  if (!patched) own = take_or_copy(bytes);

  kept_.insert(kept_.begin() + static_cast<std::ptrdiff_t>(index), std::move(added));
  set_bytes(index, std::move(own), !patched);
  if (rebases) set_bytes(index + 1, std::move(next), !next_patched);
  if (patched) {
    built_.swap(bytes);
    built_from_ = &content;
  }
}

void FrameStore::add_whole(const World& world) {
  spare_.reserve(spare_.size() + kept_.size() + 1);
  kept_.reserve(spare_.capacity());
  if (spare_.empty()) spare_.push_back(std::make_unique<Content>());
  {
    const Lent lent{loan_, spare_.back()->layout, spare_.back()->bytes};
    world.snapshot(loan_);
  }
  Keyframe added{.frame = world.frame(), .content = std::move(spare_.back())};
  spare_.pop_back();
  erase_after(added.frame - 1);
  kept_.push_back(std::move(added));
}

void FrameStore::erase_before(std::int64_t frame) noexcept {
  while (!kept_.empty() && kept_.front().frame < frame) remove(0);
}

// Where all of a world keeps changing, only every eighth new frame is compared.
bool FrameStore::worth_comparing(bool appends) noexcept {
  if (!appends) return true;
  ++misses_;
  return misses_ < 4 || misses_ % 8 == 0;
}

void FrameStore::erase(std::size_t index, bool thrifty) {
  if (index + 1 == kept_.size() || kept_[index + 1].whole) {
    if (index + 1 < kept_.size() && kept_[index].whole)
      kept_[index + 1].splits_chain &= kept_[index].splits_chain;
    remove(index);
    return join_chains(index - 1);
  }

  Keyframe& leaving = kept_[index];
  Content& content = *leaving.content;
  const Content& next = *kept_[index + 1].content;
  const bool patched = !leaving.whole && patcher_.join(content.bytes, next.bytes, shape_of(next), next.size);
  if (thrifty) {
    const std::size_t before = leaving.cost + next.bytes.size();
    const std::size_t saving = before - std::min(before - 1, patched ? patcher_.patch().size() : next.size);
    if (saving < leaving.saving / 2) {
      leaving.saving = saving;
      return;
    }
  }

  Bytes bytes;
  if (patched) {
    bytes = copy_of(patcher_.patch());
  } else if (leaving.whole && content.size == next.size && content.layout.extents == next.layout.extents) {
    bytes.swap(content.bytes);
    apply_patch(next.bytes, shape_of(next), bytes.data());
  } else {
    build(index + 1, bytes);
  }
  kept_[index + 1].splits_chain = leaving.splits_chain;
  set_bytes(index + 1, std::move(bytes), !patched);
  remove(index);
  join_chains(index - 1);
}

void FrameStore::erase_after(std::int64_t frame) noexcept {
  while (!kept_.empty() && kept_.back().frame > frame) remove(kept_.size() - 1);
  if (!kept_.empty()) kept_.back().goal = kept_.back().frame;
}

// Once two chains have been thinned, the whole keyframe between them can become a patch.
void FrameStore::join_chains(std::size_t index) {
  std::size_t next = index + 1;
  while (next < kept_.size() && !kept_[next].whole) ++next;
  if (next == kept_.size() || !kept_[next].splits_chain) return;
  const std::size_t size = kept_[next].content->size;
  if (chain_weight(index) + chain_weight(next) > (chain_length - 1) * size) return;
  kept_[next].splits_chain = false;
  if (patcher_.compare(image_of(next - 1), image_of(next), size / patch_share))
    set_bytes(next, copy_of(patcher_.patch()), false);
}

Bytes& FrameStore::bytes_of(std::size_t index) {
  Content& content = *kept_[index].content;
  if (kept_[index].whole) return content.bytes;
  if (built_from_ != &content) {
    built_from_ = nullptr;
    build(index, built_);
    built_from_ = &content;
  }
  return built_;
}

Image FrameStore::image_of(std::size_t index) {
  return {shape_of(*kept_[index].content), bytes_of(index).data()};
}

// Each byte is either in a keyframe's patch or as in the keyframe before, so no shape between matters.
void FrameStore::build(std::size_t index, Bytes& bytes) const {
  const Shape shape = shape_of(*kept_[index].content);
  let_go_if_oversized(bytes, shape.size);
  if (shape.size > bytes.capacity()) bytes = Bytes{};  // or it would double
  bytes.resize(shape.size);
  const std::size_t start = chain_start(index);
  const Content& base = *kept_[start].content;
  copy_shared_places({shape_of(base), base.bytes.data()}, shape, bytes.data());
  for (std::size_t i = start + 1; i <= index; ++i) apply_patch(kept_[i].content->bytes, shape, bytes.data());
}

std::size_t FrameStore::chain_start(std::size_t index) const noexcept {
  while (!kept_[index].whole) --index;
  return index;
}

// The bytes of all patches that go back to the same whole keyframe as this one.
std::size_t FrameStore::chain_weight(std::size_t index) const noexcept {
  std::size_t weight = 0;
  for (std::size_t i = index; !kept_[i].whole; --i) weight += kept_[i].weight;
  for (std::size_t i = index + 1; i < kept_.size() && !kept_[i].whole; ++i) weight += kept_[i].weight;
  return weight;
}

void FrameStore::set_bytes(std::size_t index, Bytes bytes, bool whole) noexcept {
  Keyframe& keyframe = kept_[index];
  Content& content = *keyframe.content;
  content.bytes = std::move(bytes);
  keyframe.whole = whole;
  keyframe.weight = content.bytes.size();
  memory_ -= keyframe.cost;
  // Twice a `Keyframe`, for the room that their vector has to spare.
  keyframe.cost = (2 * sizeof(Keyframe)) + sizeof(Content) + content.bytes.capacity() +
                  (content.layout.extents.capacity() * sizeof(ArenaExtent));
  memory_ += keyframe.cost;
  estimate_savings(index);
}

// For a keyframe and the one before. It hopes that one of two patches covers the other; `erase` finds out.
void FrameStore::estimate_savings(std::size_t index) noexcept {
  for (std::size_t i = std::max<std::size_t>(index, 1) - 1; i <= index && i < kept_.size(); ++i) {
    const bool needed = i + 1 < kept_.size() && !kept_[i + 1].whole;
    kept_[i].saving = needed ? std::min(kept_[i].cost, kept_[i + 1].cost) : kept_[i].cost;
  }
}

// The memory of a whole keyframe takes the next snapshot.
void FrameStore::remove(std::size_t index) noexcept {
  Content& content = *kept_[index].content;
  if (spare_.size() < spare_.capacity()) {
    spare_.push_back(std::move(kept_[index].content));
  } else if (kept_[index].whole && content.bytes.capacity() >= latest_size_) {
    data_of(fresh_).bytes.swap(content.bytes);
  }
  if (built_from_ == &content) built_from_ = nullptr;
  memory_ -= kept_[index].cost;
  kept_.erase(kept_.begin() + static_cast<std::ptrdiff_t>(index));
  estimate_savings(index);
}

}  // namespace takt::detail
