#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "rewind/patch.hpp"
#include "takt/snapshot.hpp"

namespace takt {
class World;
}

namespace takt::detail {

/// Snapshots in the order of their frames, for a history and for rollback. Each is whole, or a patch to the
/// one before it. The first is whole.
class FrameStore {
 public:
  struct Content {
    SnapshotLayout layout;
    std::vector<std::byte> bytes;  // all of them, or the patch
    std::size_t size = 0;          // of the snapshot
  };

  struct Keyframe {
    std::int64_t frame = 0;
    std::int64_t goal = 0;   // later than `frame` while it is on its way to the middle of a gap
    std::size_t weight = 0;  // of its bytes alone
    std::size_t cost = 0;
    std::size_t saving = 0;  // what erasing it is thought to free
    bool whole = true;
    bool splits_chain = false;  // it is whole only so that a restore need not apply too many patches
    std::unique_ptr<Content> content;
  };

  [[nodiscard]] std::size_t size() const noexcept { return kept_.size(); }
  [[nodiscard]] const Keyframe& operator[](std::size_t index) const noexcept { return kept_[index]; }
  /// The last keyframe that is not after `frame`. If there is none, it is the index before 0.
  [[nodiscard]] std::size_t index_at(std::int64_t frame) const noexcept;

  /// Without the scratch memory: two snapshots and the buffer for one patch.
  [[nodiscard]] std::size_t memory() const noexcept { return memory_; }
  [[nodiscard]] std::size_t latest_size() const noexcept { return latest_size_; }

  /// Saves the world's frame, which must not be here yet.
  void add(const World& world, std::int64_t goal);

  /// For frames that are soon needed and soon gone: keeps all of it, in place of any from that frame on. Once
  /// a store that gets only these is warm, it allocates nothing.
  void add_whole(const World& world);
  void erase_before(std::int64_t frame) noexcept;
  /// Erases any but the first. If `thrifty`, and that would free far less than its `saving`, it only corrects
  /// the `saving`.
  void erase(std::size_t index, bool thrifty = false);
  void erase_after(std::int64_t frame) noexcept;

  /// Calls `use` with the keyframe as a snapshot.
  template <class Use>
  auto open(std::size_t index, Use use) {
    const Lent lent{loan_, kept_[index].content->layout, bytes_of(index)};
    return use(loan_);
  }

 private:
  /// Has a keyframe's layout and bytes in `loan_`, for as long as it lives.
  class Lent {
   public:
    Lent(Snapshot& loan, SnapshotLayout& layout, std::vector<std::byte>& bytes) noexcept
        : loan_(data_of(loan)), layout_(layout), bytes_(bytes) {
      swap();
    }
    Lent(const Lent&) = delete;
    Lent& operator=(const Lent&) = delete;
    ~Lent() { swap(); }

   private:
    void swap() const noexcept;

    SnapshotData& loan_;
    SnapshotLayout& layout_;
    std::vector<std::byte>& bytes_;
  };

  std::vector<std::byte>& bytes_of(std::size_t index);
  Image image_of(std::size_t index);
  void build(std::size_t index, std::vector<std::byte>& bytes) const;
  [[nodiscard]] std::size_t chain_start(std::size_t index) const noexcept;
  [[nodiscard]] std::size_t chain_weight(std::size_t index) const noexcept;
  bool worth_comparing(bool appends) noexcept;
  void set_bytes(std::size_t index, std::vector<std::byte> bytes, bool whole) noexcept;
  void estimate_savings(std::size_t index) noexcept;
  void remove(std::size_t index) noexcept;
  void join_chains(std::size_t index);

  std::vector<Keyframe> kept_;
  std::vector<std::unique_ptr<Content>> spare_;  // for `add_whole`, which makes room for all that it adds
  std::size_t memory_ = 0;
  std::size_t latest_size_ = 0;
  unsigned misses_ = 0;  // new frames in a row that were no patch

  Snapshot fresh_;
  Snapshot loan_;
  std::vector<std::byte> built_;
  const Content* built_from_ = nullptr;
  Patcher patcher_;
};

}  // namespace takt::detail
