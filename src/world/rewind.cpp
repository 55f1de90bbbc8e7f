#include <algorithm>
#include <cstring>
#include <string>

#include "takt/world.hpp"
#include "tasks/runtime.hpp"
#include "world/entered.hpp"
#include "world/snapshot_veto.hpp"

namespace takt {

constinit std::atomic<detail::SnapshotVeto> detail::snapshot_veto = nullptr;

void World::check_rewindable(std::string_view call) const {
  const detail::Runtime& runtime = *runtime_.get();
  if (is_entered(runtime)) {
    detail::fail(std::string{call} +
                 " was called during a step, a make() or a cancellation. Call it from the "
                 "loop, between steps.");
  }
  const auto refuse = [&](std::ptrdiff_t count, const char* kind) {
    if (count == 0) return;
    detail::fail(std::string{call} + " cannot cover a " + kind +
                 " of this world that lives outside the arena. " +
                 "Put it in world.make<T>() or in a task's locals, or destroy it first.");
  };
  refuse(runtime.outsiders.signals, "signal");
  refuse(runtime.outsiders.pools, "pool");
  refuse(runtime.outsiders.scopes, "scope");
  refuse(runtime.outsiders.pauses, "pause token");
}

Snapshot World::snapshot() const {
  Snapshot fresh;
  snapshot(fresh);
  return fresh;
}

void World::snapshot(Snapshot& reused) const {
  check_rewindable("snapshot()");
  if (const auto veto = detail::snapshot_veto.load(std::memory_order_acquire)) veto(*runtime_.get());

  const detail::Arena& arena = runtime_.get()->arena;
  std::size_t size = arena.used();
  for (const Tracked& each : tracked_) {
    each.saved.clear();
    each.save(each.saved);
    size += sizeof(std::size_t) + each.saved.size();
  }

  // A vector that grew by itself would copy the old image, and double its memory.
  if (size > reused.bytes_.capacity()) {
    std::vector<std::byte> larger;
    larger.reserve(size + (size / 16));
    reused.bytes_.swap(larger);
  }
  reused.bytes_.resize(size);
  reused.world_ = runtime_;
  reused.arena_size_ = arena.used();
  arena.save(reused.bytes_.data());
  std::byte* out = reused.bytes_.data() + arena.used();
  for (const Tracked& each : tracked_) {
    const std::size_t length = each.saved.size();
    std::memcpy(out, &length, sizeof length);
    out = std::ranges::copy(each.saved, out + sizeof length).out;
  }
}

void World::restore(const Snapshot& snapshot) {
  check_rewindable("restore()");
  if (snapshot.size() == 0)
    detail::fail("restore() was given an empty Snapshot. Fill it with snapshot() first.");
  if (snapshot.world_.get() != runtime_.get())
    detail::fail(
        "restore() was given a snapshot of another world. A snapshot fits only the world that made it.");

  std::span<const std::byte> bytes = snapshot.bytes_;
  runtime_.get()->arena.load(bytes.first(snapshot.arena_size_));
  bytes = bytes.subspan(snapshot.arena_size_);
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
