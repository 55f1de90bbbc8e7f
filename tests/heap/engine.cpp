// The manual's engine with its own operator new. Its loop hands logic an order, first rightly and then
// wrongly.
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>
#include <vector>

#include "takt/own_heap.hpp"
#include "takt/takt.hpp"

// NOLINTBEGIN(*-no-malloc, readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size) {
  if (void* block = takt::try_new(size)) return block;  // logic's
  void* block = std::malloc(size);                      // your allocator, and your counters
  if (!block) throw std::bad_alloc{};
  takt::note_new(block, size);
  return block;
}

[[gnu::noinline]]  // or g++ warns of a free() for a new
void operator delete(void* block) noexcept {
  if (!takt::try_delete(block)) std::free(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
// NOLINTEND(*-no-malloc, readability-inconsistent-declaration-parameter-name)

namespace engine {
namespace {

struct Kitchen {
  takt::Queue<std::string> orders;
  std::vector<std::string> served;
};

takt::Task<> cook(Kitchen& kitchen) {
  for (;;) {
    std::string order = co_await kitchen.orders.pop();
    kitchen.served.push_back(std::move(order));
  }
}

}  // namespace
}  // namespace engine

int main() {
  takt::World world;
  auto& kitchen = world.make<engine::Kitchen>();
  world.spawn(engine::cook, kitchen);
  kitchen.orders.push("soup of the day, with bread and butter");
  const takt::Snapshot ordered = world.snapshot();
  for (int round = 0; round < 2; ++round) {
    world.restore(ordered);
    world.step();
  }
  std::printf("served %zu: %s\n", kitchen.served.size(), kitchen.served.front().c_str());

  kitchen.served.emplace_back("tea");
  try {
    world.restore(ordered);
  } catch (const takt::Error& error) {
    std::puts(error.what());
  }
}
