#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "memory/heap_blocks.hpp"
#include "takt/detail/base/list.hpp"
#include "takt/detail/memory/source.hpp"

// A restore is safe only if all containers in the arena have the world's memory, and none outside has memory
// that the restore takes back.
//
// Where a block comes from never depends on where the allocator is, since containers allocate through copies
// of it on the stack. It depends on the allocator's source, which copies inherit. But a container that moves
// constructs an allocator at its new place, and that is how a move across the border is noticed:
//
//     into its own world's arena      it uses the world's own source from then on
//     from the heap into an arena     the same, and the world takes over the heap blocks that it has
//     out of an arena                 it gets a loan, which says since when it has had its memory
//     into any other place            it is a stray, and its host refuses snapshots while it lives

namespace takt::detail {

/// The account of one container that is not in its world's arena, shared with copies of its allocator.
struct Loan : Source, Link<Loan> {
  [[nodiscard]] bool may_hold_blocks() const noexcept { return blocks > 0 || took_over; }

  std::atomic<std::size_t> users = 1;
  std::size_t strays = 0;        // the users that lie in an arena
  std::size_t blocks = 0;        // that it has allocated and not freed
  std::uint64_t changed_at = 0;  // how many snapshots there had been when it last got memory
  bool took_over = false;        // it may also have blocks that another container allocated
  bool nested = false;           // its blocks may hold more containers
  bool bare = false;  // made by `Allocator{world}`, which is no container's own. Its user minds its blocks
  HeapBlocks heap;
};

/// A world's loans, and the strays in its arena.
class Loans {
 public:
  Loans() = default;
  Loans(const Loans&) = delete;
  Loans& operator=(const Loans&) = delete;
  ~Loans() {
    while (const Loan* loan = spare_.pop()) delete loan;
  }

  /// Only a cold world takes the loan from the heap.
  Loan& open(Runtime& world);
  /// Makes a loan of the heap this world's.
  void take_over(Loan& loan, Runtime& world) noexcept;
  /// After `outlive`, the last to close destroys the world's runtime, and so this object.
  void close(Loan& loan) noexcept;

  void note_change(Loan& loan) const noexcept { loan.changed_at = snapshots_; }
  void count_stray(int change) noexcept { strays_ += change; }
  [[nodiscard]] bool has_strays() const noexcept { return strays_ != 0; }

  /// Gives the number of a new snapshot.
  std::uint64_t count_snapshot() noexcept { return ++snapshots_; }
  [[nodiscard]] std::uint64_t snapshots() const noexcept { return snapshots_; }

  /// Whether a container may have memory that it did not have at the snapshot of this number.
  [[nodiscard]] bool lent_since(std::uint64_t snapshot) const noexcept;

  /// The world has ended. Keeps its runtime, and so its arena, while any loan is open.
  void outlive(std::shared_ptr<Runtime> runtime) noexcept {
    if (!open_.empty()) runtime_ = std::move(runtime);
  }

 private:
  List<Loan> open_;
  List<Loan> spare_;
  std::uint64_t snapshots_ = 0;
  std::ptrdiff_t strays_ = 0;
  std::shared_ptr<Runtime> runtime_;
};

}  // namespace takt::detail
