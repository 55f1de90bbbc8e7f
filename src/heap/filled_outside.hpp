#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

// A loop that grows a standard container of the world's gives it ordinary memory, which a restore would leave
// dangling. The world may also just point to such memory, and that is fine. So this looks for the layout that
// a container has around one of the latest ordinary blocks. A smart pointer has no such layout: it shows only
// once logic frees the block, and then the snapshots that point to the block are refused.

namespace takt::detail {

struct Context;
struct Runtime;

/// Blocks that the ordinary heap has given to this thread's `new`, and that are not freed. Of those that
/// share a bucket, it knows the latest two.
class RecentBlocks {
 public:
  struct Block {
    std::uintptr_t address = 0;
    std::uint32_t size = 0;
    std::uint32_t serial = 0;  ///< tells it from earlier blocks at that address
  };

  [[nodiscard]] static RecentBlocks& of_this_thread() noexcept {
    constinit static thread_local RecentBlocks blocks;
    return blocks;
  }

  void add(const void* block, std::size_t size) noexcept {
    if (marks > 0) return;
    const auto address = reinterpret_cast<std::uintptr_t>(block);
    auto& [newer, older] = buckets_[address % bucket_count];
    older = std::exchange(newer,
                          {address, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(++added_)});
  }
  void remove(const void* block) noexcept {
    const auto address = reinterpret_cast<std::uintptr_t>(block);
    auto& [newer, older] = buckets_[address % bucket_count];
    if (older.address == address) older = {};
    if (newer.address == address) newer = std::exchange(older, {});
  }

  /// Its size is zero if no such block starts there.
  [[nodiscard]] Block at(std::uintptr_t address) const noexcept {
    for (const Block& block : buckets_[address % bucket_count])
      if (block.address == address) return block;
    return {};
  }
  [[nodiscard]] std::uint64_t added() const noexcept { return added_; }

  int marks = 0;  ///< how many of `Outside` live. What they cover is meant not to rewind

 private:
  static constexpr std::size_t bucket_count = 509;  // a prime, since blocks of one size lie at even distances

  std::array<std::array<Block, 2>, bucket_count> buckets_{};
  std::uint64_t added_ = 0;
};

/// Says which container outside code has filled and what to do, or gives an empty text. It searches the
/// objects that such code was given, the pools in them, and all that logic has allocated.
std::string find_filled_outside(Runtime& runtime);

/// Logic frees this ordinary block. If that search saw the world point to it, the world owned it.
void note_freed_by_logic(const Context& logic, std::uintptr_t block) noexcept;

/// Says why the snapshot of this number points to freed memory, or gives an empty text.
std::string find_dangling(const Runtime& runtime, std::uint64_t snapshot);

}  // namespace takt::detail
