#pragma once

#include <array>
#include <cstddef>

#include "tasks/runtime.hpp"

// Which heap a call of `new`, `malloc`, `delete` or `free` goes to.

namespace takt::detail {

/// Null if the block is to come from the ordinary heap.
[[gnu::always_inline]] inline void* route_allocation(std::size_t size, std::size_t alignment,
                                                     HeapBlock::Kind kind) {
  Context* context = current_context;
  if (!context || context->outside > 0) return nullptr;
  if (Runtime& runtime = *context->runtime; runtime.arena.serves_heap) [[likely]]
    return runtime.heap.allocate(*context, size, alignment, kind);
  ++context->ordinary_blocks;
  if (kind == HeapBlock::Kind::of_new) context->saw_new = true;
  return nullptr;
}

/// Logic frees an ordinary block. True if that has been seen to.
bool route_ordinary_free(Context& context, void* block) noexcept;

/// False if the block is to go back to the ordinary heap.
[[gnu::always_inline]] inline bool route_free(void* block) noexcept {
  Context* context = current_context;
  if (context && context->runtime->arena.contains(block) && context->runtime->arena.serves_heap) {
    context->runtime->heap.free(HeapBlock::of(block));
  } else if (Runtime* world = host_of(reinterpret_cast<std::uintptr_t>(block))) {
    world->heap.give_back(HeapBlock::of(block));
  } else {
    return context && context->outside == 0 && block && route_ordinary_free(*context, block);
  }
  return true;
}

/// The ordinary heap has given this block to `new`. The latest are remembered, to tell a pointer that owns
/// from one that does not when a value is moved into a world.
inline std::uintptr_t& recent_block(std::uintptr_t address) noexcept {
  constinit static thread_local std::array<std::uintptr_t, 512> blocks{};
  return blocks[(address / 16) % blocks.size()];
}

/// Only a `HeapGuard` sets one. It is told of each ordinary block that logic frees, and may keep it.
using FreeWatcher = bool (*)(Context& context, void* block) noexcept;
void set_free_watcher(FreeWatcher watcher) noexcept;

}  // namespace takt::detail
