// An engine with its own operator new. Its argument says what it does about Takt: hooks, declares or nothing.
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string_view>
#include <vector>

#include "takt/own_heap.hpp"
#include "takt/takt.hpp"

namespace {
bool calls_hooks = false;
}

// NOLINTBEGIN(*-no-malloc, readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size) {
  if (void* block = calls_hooks ? takt::try_new(size) : nullptr) return block;
  if (void* block = std::malloc(size + 1)) return block;
  throw std::bad_alloc{};
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (!calls_hooks || !takt::try_delete(block)) std::free(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
// NOLINTEND(*-no-malloc, readability-inconsistent-declaration-parameter-name)

namespace {

template <class Vector>
int count_after_restore(takt::World& world) {
  auto& numbers = world.make<Vector>(std::size_t{1});
  world.spawn([&]() -> takt::Task<> {
    for (;;) {
      numbers.push_back(++numbers.front());
      co_await takt::next_frame();
    }
  });
  world.step();
  const takt::Snapshot saved = world.snapshot();
  for (int frame = 0; frame < 9; ++frame) world.step();
  world.restore(saved);
  return numbers.front();
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view choice = argc > 1 ? argv[1] : "";
  calls_hooks = choice == "hooks";
  takt::World world{{.heap_rewinds = choice != "declares"}};
  try {
    std::printf("count %d\n", calls_hooks ? count_after_restore<std::vector<int>>(world)
                                          : count_after_restore<takt::vector<int>>(world));
  } catch (const takt::Error& error) {
    std::puts(error.what());
  }
}
