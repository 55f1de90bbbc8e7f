// Only a program that can take a snapshot links this file, and only there does logic's heap rewind.

#include <atomic>
#include <string>

#include "heap/escapes.hpp"
#include "heap/filled_outside.hpp"
#include "takt/world.hpp"
#include "tasks/runtime.hpp"
#include "world/snapshot_veto.hpp"

namespace takt {

#ifdef __GNUC__
namespace detail {
extern const char weak_operators;
extern const char chosen_operators;  // see <takt/detail/heap/operators.hpp>
[[gnu::used]] const std::array linked_with_snapshots{&weak_operators, &chosen_operators};
}  // namespace detail
#endif

namespace {

struct Linked {
  Linked() noexcept { detail::let_heaps_rewind(); }
};
[[gnu::init_priority(101)]] const Linked linked;  // before any world that is a global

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

// These two are empty if all is well.
std::string harm_of_snapshot(detail::Runtime& runtime) {
  runtime.heap.collect();
  if (std::string stranger = find_stranger(runtime); !stranger.empty()) return stranger;
  const auto veto = snapshot_veto.load(std::memory_order_acquire);
  return veto ? veto(runtime) : std::string{};
}

std::string harm_of_restore(const World& world) {
  detail::Runtime& runtime = detail::runtime_of(world);
  if (runtime.heap.mode() == detail::WorldHeap::Mode::bypassed) {
    return "the program has its own operator new, so what logic allocates does not rewind. Call "
           "takt::try_new "
           "and takt::try_delete of <takt/own_heap.hpp> in it. Or keep logic to Takt's containers, and say "
           "so "
           "by turning off WorldOptions::heap_rewinds.";
  }
  if (std::string stranger = find_stranger(runtime); !stranger.empty()) return stranger;
  const detail::HeapBlock* escaped = find_escape(runtime, [&] { return detail::Tracking::words(world); });
  return escaped ? describe_escape(runtime, *escaped) : std::string{};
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
  if (const std::string harm = harm_of_snapshot(runtime); !harm.empty())
    detail::fail("snapshot() is refused: " + harm);

  const std::size_t image_size = runtime.arena.used();
  const std::size_t size = image_size + runtime.held.saved_size() + detail::Tracking::save(*this);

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
  detail::Tracking::write(*this, out);
}

std::string detail::try_restore(World& world, const SnapshotData& snapshot) {
  Runtime& runtime = runtime_of(world);
  check_rewindable(runtime, "restore()");
  const auto& [layout, saved] = snapshot;
  if (saved.empty()) fail("restore() was given an empty Snapshot. Fill it with snapshot() first.");
  if (layout.world.get() != &runtime)
    fail("restore() was given a snapshot of another world. A snapshot fits only the world that made it.");
  if (runtime.loans.lent_since(layout.number)) {
    fail(
        "restore() would take back memory that a Takt container outside the world has got since the "
        "snapshot. Destroy that container first, or keep a copy, which uses the heap. To have it rewind, put "
        "it in world.make<T>().");
  }
  if (std::string harm = find_dangling(runtime, layout.number); !harm.empty()) return harm;
  if (std::string harm = harm_of_restore(world); !harm.empty()) return harm;

  const std::byte* in = runtime.arena.load(saved.data(), layout.extents);
  runtime.held.load(layout.held, in);
  Tracking::load(world, {in, saved.data() + saved.size()});
  return {};
}

void World::restore(const Snapshot& snapshot) {
  if (const std::string harm = detail::try_restore(*this, snapshot.data_); !harm.empty())
    detail::fail("restore() is refused: " + harm);
}

void World::check_heap() const {
  if (is_entered(*runtime_))
    detail::fail("check_heap() was called by the world's own code. Call it from the loop, between steps.");
  std::string harm = harm_of_restore(*this);
  if (harm.empty()) harm = harm_of_snapshot(*runtime_);
  if (!harm.empty()) detail::fail("The world cannot rewind: " + harm);
}

}  // namespace takt
