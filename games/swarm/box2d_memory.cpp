// Box2D rewinds bit for bit if all of its memory lies in the arena. Rebuilding it from the bodies' state does
// not, as its contacts remember earlier steps.
#include <cstddef>
#include <memory>

#include "swarm/field.hpp"
#include "takt/inspect.hpp"

#ifdef __linux__

namespace {

struct alignas(std::max_align_t) BlockHead {
  takt::Allocator<BlockHead> allocator;
  std::size_t count = 0;  // of units of this size, with this one
};

}  // namespace

// The loader gives the shared library these two in place of its own.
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

#endif

void swarm::check_box2d_memory(takt::World& world) {
  const std::size_t before = takt::WorldView{world}.memory().live;
  world.make<b2BlockAllocator>();  // which takes 2 KiB from Box2D's allocator at once
  if (takt::WorldView{world}.memory().live - before > 1024) return;
  world.track(
      [](auto& /*bytes*/) {
        throw takt::Error{"Box2D cannot use the arena here. That needs its shared library on Linux."};
      },
      [](auto /*bytes*/) {});
}
