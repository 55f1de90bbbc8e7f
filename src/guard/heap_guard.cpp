#include "takt/heap_guard.hpp"

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "guard/ledger.hpp"
#include "guard/rehearsal.hpp"
#include "heap/routing.hpp"
#include "world/snapshot_veto.hpp"

namespace takt {
namespace detail {
namespace {

std::mutex guards_mutex;
std::vector<const HeapGuard*> guards;

bool any_forks() {
  const std::scoped_lock lock{guards_mutex};
  return std::ranges::any_of(guards, &HeapGuard::forks);
}

/// What the guards know of one world.
struct Guarded {
  static constexpr std::string_view key = "heap guard";

  std::uint64_t checks = 0;
  std::uint64_t next_fork = 0;
  std::set<void*> freed;  // ordinary blocks, which are kept, lest they be freed again after a restore

  Guarded() = default;
  Guarded(const Guarded&) = delete;
  Guarded& operator=(const Guarded&) = delete;
  ~Guarded() { release(); }

  void release() noexcept {
    for (void* block : std::exchange(freed, {})) std::free(block);
  }
};

[[maybe_unused]] bool keep_freed(Context& context, void* block) noexcept {
  Runtime& runtime = *context.runtime;
  if (!any_forks()) return false;
  auto& world = runtime.layers.get<Guarded>();
  if (world.freed.size() >= 4096) world.release();
  if (!world.freed.insert(block).second && runtime.heap.spoiled.empty()) {
    HeapBlock signature{};
    sign(signature, context);
    runtime.heap.spoiled = taker_of(runtime, signature) +
                           " has freed the same ordinary heap memory before and after a restore. " +
                           cure_for_ordinary_memory;
  }
  return true;
}

// A fork takes a millisecond or more, so they become rarer, down to one in 120 snapshots.
std::string find_fault(Runtime& runtime) {
  if (std::string kept = ledger::find_kept(runtime); !kept.empty()) return kept;
  if (runtime.heap.mode() != WorldHeap::Mode::rewinds || !any_forks()) return {};
  auto& world = runtime.layers.get<Guarded>();
  if (++world.checks < world.next_fork) return {};
  std::string found = rehearse_end(runtime);
  if (found.empty()) world.next_fork = world.checks + std::min<std::uint64_t>(world.checks / 8, 120);
  return found;
}

}  // namespace
}  // namespace detail

HeapGuard::HeapGuard() {
  const std::scoped_lock lock{detail::guards_mutex};
  detail::guards.push_back(this);
  if (detail::guards.size() > 1) return;
  detail::ledger::open();
  detail::set_snapshot_veto(detail::find_fault);
#ifdef __linux__  // where all kinds of `delete` come to `free`
  detail::set_free_watcher(detail::keep_freed);
#endif
}

HeapGuard::~HeapGuard() {
  const std::scoped_lock lock{detail::guards_mutex};
  std::erase(detail::guards, this);
  if (!detail::guards.empty()) return;
  detail::set_free_watcher(nullptr);
  detail::set_snapshot_veto(nullptr);
  detail::ledger::close();
}

}  // namespace takt
