// A program that can take no snapshot keeps the ordinary heap, and so may use more than the world's limit.
#include <vector>

#include "takt/gameplay.hpp"
#include "takt/takt.hpp"

int main() {
  std::vector<char> log;
  takt::World world{{.memory_limit = 128 * 1024}};
  world.make<takt::Controls>();
  world.spawn([&]() -> takt::Task<> {
    log.resize(1'000'000);
    co_return;
  });
  world.step();
  return log.size() == 1'000'000 ? 0 : 1;
}
