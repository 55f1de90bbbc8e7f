#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "replay/restore_guard.hpp"
#include "takt/detail/running.hpp"

namespace takt::detail::ledger {

/// The heap blocks that a world's code took, and since which snapshot each has been as it is now.
///
/// A snapshot is safe to restore if all blocks that it points to, directly or through others, are as they
/// were when it was taken. A freed block is kept for a while, so a restore can give it back to its owner.
/// Time is counted in stamps, one for each snapshot: frames come again, but the heap never goes back.
class WatchLedger final : public RestoreGuard {
 public:
  WatchLedger() = default;
  WatchLedger(const WatchLedger&) = delete;
  WatchLedger& operator=(const WatchLedger&) = delete;
  ~WatchLedger();

  /// The caller of these two holds an `Access`.
  void note(void* memory, std::size_t size, std::size_t alignment, const Running& taker);
  bool retire(void* memory) noexcept;

  std::uint64_t saved(const World& world, Bytes snapshot) override;
  std::string admit(Bytes snapshot, std::uint64_t stamp, bool played) override;

  int users = 0;

 private:
  static constexpr std::uint64_t not_freed = UINT64_MAX;

  struct Block {
    void* memory = nullptr;
    std::size_t size = 0;
    std::size_t alignment = 0;
    Running taker{};
    std::int64_t frame = 0;
    std::string_view scope{};
    std::string_view task{};
    std::uint64_t first_stamp = 0;
    std::uint64_t last_stamp = not_freed;
    std::uint64_t same_since = 0;
    std::uint64_t hash = 0;
    std::uint64_t hashed_in = 0;   // which rewind
    std::uint64_t reached_in = 0;  // which search
    bool points_on = false;

    [[nodiscard]] Bytes bytes() const noexcept { return {static_cast<const std::byte*>(memory), size}; }
    [[nodiscard]] std::size_t cost() const noexcept { return size + sizeof(Block); }
  };
  using Blocks = std::map<std::uintptr_t, Block>;

  template <class Visit>
  static void follow_pointers(Bytes bytes, Blocks& blocks, Visit visit);
  static std::string holder_of(const Block& block);
  std::string_view keep_name(std::string_view name);
  void compare(Block& block, std::uint64_t next_stamp) const noexcept;
  void compare_some();
  void free_scraps(Bytes snapshot) noexcept;
  void forget_oldest();

  Blocks young_;   // taken since the last snapshot
  Blocks scraps_;  // freed while young
  Blocks blocks_;  // that a snapshot may point to
  std::size_t scrap_bytes_ = 0;
  std::size_t freed_bytes_ = 0;
  std::set<std::string, std::less<>> names_;

  std::uint64_t stamp_ = 0;
  std::uint64_t rewind_ = 1;
  std::uint64_t search_ = 0;
  std::uintptr_t next_to_compare_ = 0;
  std::size_t credit_ = 0;
  std::uint64_t forgotten_until_ = 0;
  std::string forgotten_holder_;
};

}  // namespace takt::detail::ledger
