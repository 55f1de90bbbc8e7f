#include "heap/routing.hpp"

#include <algorithm>

#include "heap/filled_outside.hpp"
#include "heap/words.hpp"
#include "takt/detail/memory/incoming.hpp"
#include "takt/outside.hpp"
#include "takt/own_heap.hpp"

namespace takt {
namespace detail {
namespace {

constinit std::atomic<FreeWatcher> free_watcher = nullptr;

}  // namespace

void set_free_watcher(FreeWatcher watcher) noexcept { free_watcher = watcher; }

bool route_ordinary_free(Context& context, void* block) noexcept {
  --context.ordinary_blocks;
  if (!context.runtime->arena.serves_heap) return false;
  const Bookkeeping bookkeeping;
  std::erase_if(context.runtime->heap.strangers, [&](const WorldHeap::Stranger& stranger) {
    return std::ranges::count(stranger.pointers, reinterpret_cast<std::uintptr_t>(block)) > 0;
  });
  note_freed_by_logic(context, reinterpret_cast<std::uintptr_t>(block));
  const FreeWatcher watcher = free_watcher.load(std::memory_order_acquire);
  return watcher && watcher(context, block);
}

bool comes_from_outside(const ScopeNode& scope) noexcept {
  return scope.runtime->arena.serves_heap && logic_runtime() != scope.runtime;
}

// A pointer that is moved from becomes null, or points into its own object.
void note_moved_in(ScopeNode& scope, const char* label, std::span<const std::byte> before, const void* moved,
                   bool owner) noexcept {
  const Bookkeeping bookkeeping;
  const auto inside = [&](std::uintptr_t word) {
    return word - reinterpret_cast<std::uintptr_t>(moved) < before.size();
  };
  WorldHeap::Stranger stranger{label, {}};
  bool owns = owner;
  const auto* now = static_cast<const std::byte*>(moved);
  for_each_word(before, [&](std::uintptr_t was) {
    const std::uintptr_t is = word_at(std::exchange(now, now + sizeof was));
    if (was == is || (is != 0 && !inside(is)) || was < 65'536 || inside(was) ||
        world_at(was) == scope.runtime)
      return;
    stranger.pointers.push_back(was);
    owns = owns || RecentBlocks::of_this_thread().at(was).size > 0 || world_at(was);
  });
  if (owns && !stranger.pointers.empty()) scope.runtime->heap.strangers.push_back(std::move(stranger));
}

}  // namespace detail

Outside::Outside() noexcept {
  ++detail::RecentBlocks::of_this_thread().marks;
  detail::Context* context = detail::current_context;
  if (!context) return;
  ++context->outside;
  if (context->task) context->runtime->turn.note_outside();
}

// After a fault for a `co_await`, the count is 0 already.
Outside::~Outside() {
  --detail::RecentBlocks::of_this_thread().marks;
  if (detail::Context* context = detail::current_context; context && context->outside > 0) --context->outside;
}

void* try_new(std::size_t size, std::size_t alignment) {
  return detail::route_allocation(size, alignment, detail::HeapBlock::Kind::of_new);
}

void note_new(const void* block, std::size_t size) noexcept {
  detail::RecentBlocks::of_this_thread().add(block, size);
}

bool try_delete(void* block) noexcept {
  if (detail::route_free(block)) return true;
  detail::RecentBlocks::of_this_thread().remove(block);
  return false;
}

}  // namespace takt
