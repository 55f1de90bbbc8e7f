// Box2D rewinds bit for bit if all of its memory lies in the arena. Rebuilding it from the bodies' state does
// not, as its contacts remember earlier steps.
#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <memory>

#include "swarm/field.hpp"
#include "takt/inspect.hpp"

#if !defined(_WIN32) || !defined(B2_SHARED)  // a DLL's functions cannot be replaced

namespace {

struct alignas(std::max_align_t) BlockHead {
  takt::Allocator<BlockHead> allocator;
  std::size_t count = 0;  // of units of this size, with this one
};

}  // namespace

// The linker gives Box2D these two in place of its own, unless it is a shared library that was bound to its
// own, as Ubuntu's is.
void* b2Alloc_Default(int32 size) {
  BlockHead head{.allocator{}, .count = 2 + (static_cast<std::size_t>(size) / sizeof(BlockHead))};
  return std::construct_at(head.allocator.allocate(head.count), head) + 1;
}

void b2Free_Default(void* mem) {
  if (!mem) return;
  BlockHead* block = static_cast<BlockHead*>(mem) - 1;
  BlockHead head = *block;
  head.allocator.deallocate(block, head.count);
}

// The other functions of the file in which Box2D defines those two, so that a static library's copy of that
// file is never linked. The swarm makes no dumps.
void b2Log_Default(const char* string, va_list args) { std::vprintf(string, args); }
void b2OpenDump(const char* /*fileName*/) {}
void b2Dump(const char* /*string*/, ...) {}
void b2CloseDump() {}

#endif

void swarm::check_box2d_memory(takt::World& world) {
  const std::size_t before = takt::WorldView{world}.memory().live;
  world.make<b2BlockAllocator>();  // which takes 2 KiB from Box2D's allocator at once
  if (takt::WorldView{world}.memory().live - before > 1024) return;
  world.track(
      [](auto& /*bytes*/) { throw takt::Error{"Box2D cannot use the arena here. Link it statically."}; },
      [](auto /*bytes*/) {});
}
