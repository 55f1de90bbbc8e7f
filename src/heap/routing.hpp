#pragma once

#include <cstddef>

#include "tasks/runtime.hpp"

// Which heap a call of `new`, `malloc`, `delete` or `free` goes to.

namespace takt::detail {

/// The logic whose world is to give the next block, or null if the ordinary heap is.
[[gnu::always_inline]] inline const Context* logic_with_heap(HeapBlock::Kind kind) noexcept {
  Context* context = current_context;
  if (!context || context->outside > 0) return nullptr;
  if (context->runtime->arena.serves_heap) [[likely]]
    return context;
  ++context->ordinary_blocks;
  if (kind == HeapBlock::Kind::of_new) context->saw_new = true;
  return nullptr;
}

/// Null if the block is to come from the ordinary heap.
inline void* route_allocation(std::size_t size, std::size_t alignment, HeapBlock::Kind kind) {
  const Context* logic = logic_with_heap(kind);
  return logic ? logic->runtime->heap.allocate(*logic, size, alignment, kind) : nullptr;
}

inline bool frees_at_once(const Context& context, const void* block) noexcept {
  return context.runtime->arena.contains(block) && context.runtime->arena.serves_heap;
}

/// Logic frees an ordinary block. True if that has been seen to.
bool route_ordinary_free(Context& context, void* block) noexcept;

/// False if the block is to go back to the ordinary heap.
[[gnu::always_inline]] inline bool route_free(void* block) noexcept {
  Context* context = current_context;
  if (context && frees_at_once(*context, block)) {
    context->runtime->heap.free(HeapBlock::of(block));
  } else if (Runtime* world = host_of(reinterpret_cast<std::uintptr_t>(block))) {
    world->heap.give_back(HeapBlock::of(block));
  } else {
    return context && context->outside == 0 && block && route_ordinary_free(*context, block);
  }
  return true;
}

/// Only a `HeapGuard` sets one. It is told of each ordinary block that logic frees, and may keep it.
using FreeWatcher = bool (*)(Context& context, void* block) noexcept;
[[gnu::visibility("default")]] void set_free_watcher(FreeWatcher watcher) noexcept;

}  // namespace takt::detail
