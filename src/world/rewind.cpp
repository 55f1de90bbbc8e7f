#include <algorithm>
#include <atomic>
#include <cstring>
#include <string>

#include "takt/world.hpp"
#include "tasks/runtime.hpp"
#include "world/snapshot_veto.hpp"

namespace takt {

namespace {

constinit std::atomic<detail::SnapshotVeto> snapshot_veto = nullptr;

void check_rewindable(const detail::Runtime& runtime, std::string_view call) {
  const auto refuse = [&](const std::string& cause) { detail::fail(std::string{call} + cause); };
  if (is_entered(runtime))
    refuse(" was called during a step, a make() or a cancellation. Call it from the loop, between steps.");
  if (const char* kind = runtime.outsiders.any()) {
    refuse(std::string{" cannot cover a "} + kind +
           " of this world that lives outside the arena. Put it in world.make<T>() or in a task's locals, or "
           "destroy it first.");
  }
  if (runtime.loans.has_strays()) {
    refuse(
        " cannot cover a Takt container that was moved into this world with its memory, from another world "
        "or from outside any. Build it inside make() or a task, copy it in, or name this world when you make "
        "it: takt::vector<T>{world}.");
  }
}

}  // namespace

void detail::set_snapshot_veto(SnapshotVeto veto) noexcept { snapshot_veto = veto; }

Snapshot World::snapshot() const {
  Snapshot fresh;
  snapshot(fresh);
  return fresh;
}

void World::snapshot(Snapshot& reused) const {
  detail::Runtime& runtime = *runtime_;
  check_rewindable(runtime, "snapshot()");
  if (const auto veto = snapshot_veto.load(std::memory_order_acquire)) veto(runtime);

  const std::size_t image_size = runtime.arena.used();
  std::size_t size = image_size + runtime.held.saved_size();
  for (const Tracked& each : tracked_) {
    each.saved.clear();
    each.save(each.saved);
    size += sizeof(std::size_t) + each.saved.size();
  }

  // A vector that grew by itself would copy the old image, and double its memory.
  auto& [layout, bytes] = reused.data_;
  if (size > bytes.capacity()) {
    std::vector<std::byte> larger;
    larger.reserve(size + (size / 16));
    bytes.swap(larger);
  }
  bytes.resize(size);
  runtime.arena.save(bytes.data(), layout.extents);
  std::byte* out = bytes.data() + image_size;
  layout.held = runtime.held.save(out);
  layout.world = runtime.listing.ref();
  layout.number = runtime.loans.count_snapshot();
  for (const Tracked& each : tracked_) {
    const std::size_t length = each.saved.size();
    std::memcpy(out, &length, sizeof length);
    out = std::ranges::copy(each.saved, out + sizeof length).out;
  }
}

void World::restore(const Snapshot& snapshot) {
  detail::Runtime& runtime = *runtime_;
  check_rewindable(runtime, "restore()");
  const auto& [layout, saved] = snapshot.data_;
  if (saved.empty()) detail::fail("restore() was given an empty Snapshot. Fill it with snapshot() first.");
  if (layout.world.get() != &runtime)
    detail::fail(
        "restore() was given a snapshot of another world. A snapshot fits only the world that made it.");
  if (runtime.loans.lent_since(layout.number)) {
    detail::fail(
        "restore() would take back memory that a Takt container outside the world has got since the "
        "snapshot. Destroy that container first, or keep a copy, which uses the heap. To have it rewind, put "
        "it in world.make<T>().");
  }

  const std::byte* in = runtime.arena.load(saved.data(), layout.extents);
  runtime.held.load(layout.held, in);
  std::span<const std::byte> bytes{in, saved.data() + saved.size()};
  for (const Tracked& each : tracked_) {
    if (bytes.empty()) break;  // the rest were not yet tracked then
    std::size_t length = 0;
    std::memcpy(&length, bytes.data(), sizeof length);
    each.load(bytes.subspan(sizeof length, length));
    bytes = bytes.subspan(sizeof length + length);
  }
}

void World::track(std::function<void(std::vector<std::byte>&)> save,
                  std::function<void(std::span<const std::byte>)> load) {
  if (!save || !load) detail::fail("track(save, load) was given an empty function. It needs both.");
  tracked_.push_back({std::move(save), std::move(load), {}});
}

void World::track_bytes(std::span<std::byte> variable) {
  track([variable](std::vector<std::byte>& out) { out.assign(variable.begin(), variable.end()); },
        [variable](std::span<const std::byte> saved) {
          std::memcpy(variable.data(), saved.data(), saved.size());
        });
}

}  // namespace takt
