#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace takt {
class Snapshot;
class World;
}  // namespace takt

namespace takt::detail {

/// Knows which of a history's snapshots point to heap memory that is no longer as it was.
class RestoreGuard {
 public:
  using Bytes = std::span<const std::byte>;

  /// The world has just been saved. Gives the stamp to keep with these bytes.
  virtual std::uint64_t saved(const World& world, Bytes snapshot) = 0;

  /// Gives the harm that a restore would do. If there is none the text is empty, and the restore may follow
  /// at once. `played` says that new frames have run since the last call.
  virtual std::string admit(Bytes snapshot, std::uint64_t stamp, bool played) = 0;

 protected:
  ~RestoreGuard() = default;
};

/// Null, except while the host's tools watch the heap.
extern constinit std::atomic<RestoreGuard*> restore_guard;

// Other libraries use these, since a Windows DLL exports its functions but not its variables.
void set_restore_guard(RestoreGuard* guard) noexcept;
/// `RestoreGuard::saved` or, with no guard, 0.
std::uint64_t stamp_for_guard(const World& world, Snapshot& snapshot);
/// `RestoreGuard::admit` or, with no guard, an empty text.
std::string harm_of_restore(Snapshot& snapshot, std::uint64_t stamp, bool played);

}  // namespace takt::detail
