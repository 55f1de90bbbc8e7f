#include "replay/restore_guard.hpp"

#include "takt/snapshot.hpp"

namespace takt::detail {

constinit std::atomic<RestoreGuard*> restore_guard = nullptr;

void set_restore_guard(RestoreGuard* guard) noexcept { restore_guard = guard; }

std::uint64_t stamp_for_guard(const World& world, Snapshot& snapshot) {
  RestoreGuard* guard = restore_guard.load();
  return guard ? guard->saved(world, data_of(snapshot).bytes) : 0;
}

std::string harm_of_restore(Snapshot& snapshot, std::uint64_t stamp, bool played) {
  RestoreGuard* guard = restore_guard.load();
  return guard ? guard->admit(data_of(snapshot).bytes, stamp, played) : std::string{};
}

}  // namespace takt::detail
