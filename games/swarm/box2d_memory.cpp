// Box2D rewinds bit for bit if all of its memory lies in the arena. Rebuilding it from the bodies' state does
// not, as its contacts remember earlier steps. Linked statically, its `malloc` is logic's and needs nothing.
// This file is for a shared Box2D, such as Debian's.
#include <cstddef>
#include <cstdlib>

#include "swarm/field.hpp"
#include "takt/inspect.hpp"

#if defined(SWARM_SHARED_BOX2D) && !defined(_WIN32)  // a DLL's functions cannot be replaced

// The loader gives Box2D these two in place of its own, unless it was bound to its own, as Ubuntu's is.
// NOLINTBEGIN(*-no-malloc)
void* b2Alloc_Default(int32 size) { return std::malloc(static_cast<std::size_t>(size)); }
void b2Free_Default(void* mem) { std::free(mem); }
// NOLINTEND(*-no-malloc)

#endif

void swarm::check_box2d_memory(takt::World& world) {
  const std::size_t before = takt::WorldView{world}.memory().live;
  world.make<b2BlockAllocator>();  // which takes 2 KiB from Box2D's allocator at once
  if (takt::WorldView{world}.memory().live - before > 1024) return;
  world.track(
      [](auto& /*bytes*/) { throw takt::Error{"Box2D cannot use the arena here. Link it statically."}; },
      [](auto /*bytes*/) {});
}
