#include "heap/world_heap.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

#include "base/exceptions.hpp"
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

[[gnu::noinline]] void* WorldHeap::allocate(const Context& context, std::size_t size, std::size_t alignment,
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

// The usual case takes a third of the time.
void* WorldHeap::allocate_new(const Context& context, std::size_t size) {
  Arena& arena = runtime_.arena;
  const TaskRecord* task = context.task;
  const bool usual = task && !task->wait && task->top && size - sizeof(HeapBlock*) < size_classes::even_limit;
  auto* block = usual ? static_cast<HeapBlock*>(arena.allocate_quickly(sizeof(HeapBlock) + size)) : nullptr;
  if (!block) [[unlikely]]
    return allocate(context, size, Arena::grain, HeapBlock::Kind::of_new);

  HeapList& list = runtime_.state->heap;
  const auto place =
      static_cast<std::size_t>(reinterpret_cast<std::byte*>(block) - arena.base()) / Arena::grain;
  *block = {.next = std::exchange(list.newest, static_cast<std::uint32_t>(place)),
            .size = static_cast<std::uint32_t>(size),
            .lead = 0,
            .alignment_bits = std::countr_zero(Arena::grain),
            .kind = HeapBlock::Kind::of_new,
            .task = task->index,
            .serial = task->serial,
            .where = task->top->where};
  ++list.live;
  return block->bytes();
}

void WorldHeap::free(HeapBlock& block) noexcept {
  const bool usual = block.kind != HeapBlock::Kind::freed && block.size <= size_classes::largest &&
                     !runtime_.state->watches.may_end_within(block.bytes(), block.size);
  usual ? retire(block) : free_any(block);
}

[[gnu::noinline]] void WorldHeap::free_any(HeapBlock& block) noexcept {
  runtime_.state->watches.end_within(block.bytes(), block.size);
  if (block.kind == HeapBlock::Kind::freed) [[unlikely]]
    fatal("Memory that logic allocated has been freed twice.");

  // Of a large block, only the start needs to stay out of use.
  if (block.size > 2 * size_classes::largest && block.length() == sizeof block + block.size) [[unlikely]] {
    runtime_.arena.deallocate(block.bytes() + Arena::grain, block.size - Arena::grain);
    block.size = Arena::grain;
  }
  retire(block);
}

[[gnu::always_inline]] inline void WorldHeap::retire(HeapBlock& block) noexcept {
  block.kind = HeapBlock::Kind::freed;
  poison(block.bytes(), block.size);
  HeapList& list = runtime_.state->heap;
  --list.live;
  list.freed_bytes += block.length();
  if (list.freed_bytes > list.sweep_at) [[unlikely]]
    sweep();
}

// The arena's free memory is searched too, as its words come to life again in the unused parts of the next
// block. For that reason a block is cleared before it goes back.
[[gnu::noinline]] void WorldHeap::sweep() noexcept {
  const Bookkeeping bookkeeping;
  Arena& arena = runtime_.arena;
  HeapList& list = runtime_.state->heap;
  constexpr std::size_t grain = Arena::grain;
  const std::size_t top = arena.top() / grain;
  const auto grains_of = [base = arena.base()](HeapBlock& block) {
    const auto first = static_cast<std::size_t>(reinterpret_cast<std::byte*>(&block) - base) / grain;
    return std::pair{first, first + ((sizeof block + block.size + grain - 1) / grain)};
  };

  searched_.assign((top / 64) + 1, 0);
  pointed_to_.assign((top / 64) + 1, 0);
  std::uint64_t* const searched = searched_.data();
  std::uint64_t* const pointed_to = pointed_to_.data();
  for (const auto [offset, size] : arena.extents())
    bitmap::set_range(searched, offset / grain, (offset + size) / grain);
  for_each_block(arena, list, [&](HeapBlock& block) {
    if (const auto [first, end] = grains_of(block); block.kind == HeapBlock::Kind::freed)
      bitmap::flip_range(searched, first, end);
  });
  for (std::size_t word = 0; word < searched_.size(); ++word) {
    for (std::uint64_t bits = searched[word]; bits != 0;) {
      const int first = std::countr_zero(bits);
      const auto run = static_cast<std::size_t>(std::countr_one(bits >> static_cast<unsigned>(first)));
      bits &= bits + (bits & (0 - bits));
      for_each_pointer(
          arena, {arena.base() + (((64 * word) + static_cast<std::size_t>(first)) * grain), run * grain},
          [&](std::size_t to) { bitmap::set(pointed_to, to / grain); });
    }
  }

  list.freed_bytes = 0;
  std::uint32_t* link = &list.newest;
  for_each_block(arena, list, [&](HeapBlock& block) {
    const auto [first, end] = grains_of(block);
    if (block.kind != HeapBlock::Kind::freed || bitmap::find(pointed_to, first, end) < end) {
      link = &block.next;
      return;
    }
    *link = block.next;
    unpoison(block.bytes(), block.size);
    std::memset(block.bytes(), 0, block.size);
    arena.deallocate(block.start(), block.length());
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
