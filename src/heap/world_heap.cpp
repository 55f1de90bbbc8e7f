#include "heap/world_heap.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

#include "exceptions.hpp"
#include "heap/words.hpp"
#include "scheduler/bitmap.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

constinit bool takes_snapshots = false;

bool reaches_takt(ScopeNode& root) {
  const Context context{root};
  void* volatile block = ::operator new(1);
  ::operator delete(block);
  return context.saw_new;
}

}  // namespace

void let_heaps_rewind() noexcept { takes_snapshots = true; }

void WorldHeap::start(bool rewinds) {
  if (!rewinds || !takes_snapshots) return;
  mode_ = reaches_takt(*runtime_.root) ? Mode::rewinds : Mode::bypassed;
  runtime_.arena.serves_heap = mode_ == Mode::rewinds;
}

void* WorldHeap::allocate(const Context& context, std::size_t size, std::size_t alignment,
                          HeapBlock::Kind kind) {
  constexpr std::size_t grain = Arena::grain;
  if (size > UINT32_MAX / 2 || alignment > grain * UINT16_MAX) [[unlikely]] {
    const Bookkeeping bookkeeping;
    raise(std::bad_alloc{});
  }
  size = std::max(size, sizeof(HeapBlock*));
  alignment = std::max(alignment, grain);
  Arena& arena = runtime_.arena;
  auto* start = static_cast<std::byte*>(arena.allocate(sizeof(HeapBlock) + size + alignment - grain));
  const std::size_t lead =
      (0 - (reinterpret_cast<std::uintptr_t>(start) + sizeof(HeapBlock))) & (alignment - 1);

  HeapList& list = runtime_.state->heap;
  auto* block = reinterpret_cast<HeapBlock*>(start + lead);
  const auto place = static_cast<std::size_t>(start + lead - arena.base()) / grain;
  block->next = std::exchange(list.newest, static_cast<std::uint32_t>(place));
  block->size = static_cast<std::uint32_t>(size);
  block->lead = static_cast<std::uint16_t>(lead / grain);
  block->alignment_bits = static_cast<std::uint8_t>(std::countr_zero(alignment));
  block->kind = kind;
  sign(*block, context);
  ++list.live;
  return block->bytes();
}

void WorldHeap::free(HeapBlock& block) noexcept {
  runtime_.state->watches.end_within(block.bytes(), block.size);
  if (std::exchange(block.kind, HeapBlock::Kind::freed) == HeapBlock::Kind::freed) [[unlikely]]
    fatal("Memory that logic allocated has been freed twice.");

  // Of a large block, only the start needs to stay out of use.
  if (block.size > 2 * size_classes::largest && block.length() == sizeof block + block.size) [[unlikely]] {
    runtime_.arena.deallocate(block.bytes() + Arena::grain, block.size - Arena::grain);
    block.size = Arena::grain;
  }
  poison(block.bytes(), block.size);
  HeapList& list = runtime_.state->heap;
  --list.live;
  list.freed_bytes += block.length();
  if (list.freed_bytes > list.sweep_at) [[unlikely]]
    sweep();
}

// Free memory is searched too, as its words come to life again in the unused parts of the next block.
[[gnu::noinline]] void WorldHeap::sweep() noexcept {
  const Bookkeeping bookkeeping;
  Arena& arena = runtime_.arena;
  HeapList& list = runtime_.state->heap;
  const auto grain_of = [&](const std::byte* at) {
    return static_cast<std::size_t>(at - arena.base()) / Arena::grain;
  };

  // The freed blocks are cleared first, or they would keep one another.
  pointed_to_.assign((arena.top() / Arena::grain / 64) + 1, 0);
  for_each_block(arena, list, [](HeapBlock& block) {
    if (block.kind != HeapBlock::Kind::freed) return;
    unpoison(block.bytes(), block.size);
    std::memset(block.bytes(), 0, block.size);
    poison(block.bytes(), block.size);
  });
  for (const auto [offset, size] : arena.extents())
    for_each_pointer(arena, {arena.base() + offset, size},
                     [&](std::size_t to) { bitmap::set(pointed_to_.data(), to / Arena::grain); });

  list.freed_bytes = 0;
  std::uint32_t* link = &list.newest;
  for_each_block(arena, list, [&](HeapBlock& block) {
    const std::size_t first = grain_of(block.bytes());
    const std::size_t end = first + ((block.size + Arena::grain - 1) / Arena::grain);
    if (block.kind != HeapBlock::Kind::freed || bitmap::find(pointed_to_.data(), first, end) < end) {
      link = &block.next;
    } else {
      *link = block.next;
      arena.deallocate(block.start(), block.length());
    }
  });
  // A sweep takes time in proportion to the arena, and so frees in proportion too.
  const std::size_t room = (arena.limit() - arena.live()) / 4;
  list.sweep_at = std::min(std::max(arena.live() / 4, HeapList{}.sweep_at), room);
}

void WorldHeap::give_back(HeapBlock& block) noexcept {
  std::shared_ptr<Runtime> last;  // which owns this object, and so goes after the lock
  const std::scoped_lock lock{mutex_};
  if (orphans_ > 0) {
    if (--orphans_ == 0) last = std::move(kept_);
    return;
  }
  const HeapBlock* next = given_back_.load(std::memory_order_relaxed);
  std::memcpy(block.bytes(), static_cast<const void*>(&next), sizeof(HeapBlock*));
  given_back_.store(&block, std::memory_order_relaxed);
}

void WorldHeap::free_chain(HeapBlock* chain) noexcept {
  while (chain) {
    HeapBlock& block = *chain;
    std::memcpy(static_cast<void*>(&chain), block.bytes(), sizeof(HeapBlock*));
    free(block);
  }
}

void WorldHeap::collect_all() noexcept {
  std::unique_lock lock{mutex_};
  HeapBlock* chain = given_back_.exchange(nullptr, std::memory_order_relaxed);
  lock.unlock();
  free_chain(chain);
}

void WorldHeap::outlive(std::shared_ptr<Runtime> runtime) noexcept {
  const std::scoped_lock lock{mutex_};
  free_chain(given_back_.exchange(nullptr, std::memory_order_relaxed));
  orphans_ = runtime_.state->heap.live;
  if (orphans_ > 0) kept_ = std::move(runtime);
}

}  // namespace takt::detail
