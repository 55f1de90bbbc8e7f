#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "heap/block.hpp"

// What `new` and `malloc` give to logic. The blocks lie in the arena, so they rewind.
//
// A restore must not take back a block that something outside the world owns, and it finds those by looking
// for pointers to each (see escapes.hpp). A destroyed container leaves its pointers behind, so if their
// address were given out again, they would seem to own the new block. A freed block is therefore reused only
// once a sweep has found no pointer to it.

namespace takt::detail {

struct Context;

/// The part that does not rewind.
class WorldHeap {
 public:
  enum class Mode : std::uint8_t {
    ordinary,  // as the options say, or in a program that takes no snapshot
    rewinds,
    bypassed  // by a program's own `operator new`
  };

  explicit WorldHeap(Runtime& runtime) noexcept : runtime_(runtime) {}

  /// Once the world has its root scope.
  void start(bool rewinds);
  [[nodiscard]] Mode mode() const noexcept { return mode_; }

  /// These three are for the thread that has the world. `alignment` is a power of two.
  void* allocate(const Context& context, std::size_t size, std::size_t alignment, HeapBlock::Kind kind);
  /// The same for a plain `new`.
  void* allocate_new(const Context& context, std::size_t size);
  void free(HeapBlock& block) noexcept;

  /// `free` for any thread, at any time. It takes effect at the next `collect`.
  void give_back(HeapBlock& block) noexcept;
  void collect() noexcept {
    if (given_back_.load(std::memory_order_relaxed)) [[unlikely]]
      collect_all();
  }

  /// The world ends. Keeps its runtime, and so its arena, until the last block has been given back.
  void outlive(std::shared_ptr<Runtime> runtime) noexcept;

  /// Ordinary memory that has come into the world, and for which it refuses snapshots.
  struct Stranger {
    const char* label;
    std::vector<std::uintptr_t> pointers;
  };
  std::vector<Stranger> strangers;
  /// Objects that code outside the world was given, by their start. One that has gone since does no harm.
  struct Exposed {
    const char* label;
    std::size_t size;
  };
  std::map<const std::byte*, Exposed> exposed;
  std::uint64_t clean_at = 0;  ///< `RecentBlocks::added()` when those were last found in order
  /// Ordinary blocks that the world points to, by their address.
  struct Pointee {
    const std::byte* from;
    std::uint32_t serial;
    std::uint64_t snapshots_before;
  };
  std::map<std::uintptr_t, Pointee> pointees;
  /// The numbers of the snapshots that may point to one that logic has freed.
  struct Dangling {
    std::uint64_t first = UINT64_MAX;
    std::uint64_t last = 0;
    std::string freer{};
  } dangling;
  /// Why no snapshot can be right any more, or empty.
  std::string spoiled;

 private:
  void free_any(HeapBlock& block) noexcept;
  void retire(HeapBlock& block) noexcept;
  [[gnu::visibility("default")]] void collect_all() noexcept;
  void free_chain(HeapBlock* chain) noexcept;
  void sweep() noexcept;

  Runtime& runtime_;
  Mode mode_ = Mode::ordinary;
  // During a sweep, each with a bit for each grain.
  std::vector<std::uint64_t> searched_;
  std::vector<std::uint64_t> pointed_to_;

  std::mutex mutex_;
  std::atomic<HeapBlock*> given_back_ = nullptr;  // each starts with a pointer to the next
  std::size_t orphans_ = 0;
  std::shared_ptr<Runtime> kept_;
};

/// Called at the start of any program that has `World::snapshot` linked in.
void let_heaps_rewind() noexcept;

}  // namespace takt::detail
