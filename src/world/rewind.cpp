#include <algorithm>
#include <string>

#include "takt/world.hpp"
#include "tasks/runtime.hpp"
#include "world/entered.hpp"

namespace takt {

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
  const detail::Arena& arena = runtime_.get()->arena;
  std::size_t size = arena.used();
  for (const auto variable : tracked_) size += variable.size();

  reused.bytes_.resize(size);
  reused.world_ = runtime_;
  reused.arena_size_ = arena.used();
  arena.save(reused.bytes_.data());
  std::byte* out = reused.bytes_.data() + arena.used();
  for (const auto variable : tracked_) out = std::ranges::copy(variable, out).out;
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
  for (const auto variable : tracked_) {
    if (bytes.empty()) break;  // the rest were not yet tracked then
    std::ranges::copy(bytes.first(variable.size()), variable.begin());
    bytes = bytes.subspan(variable.size());
  }
}

}  // namespace takt
