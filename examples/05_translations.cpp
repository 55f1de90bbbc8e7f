// What callbacks, flags and other engines' coroutines become.
#include <takt/takt.hpp>
#include <takt/tween.hpp>
using namespace std::chrono_literals;

struct Chest {
  takt::Pulse touched;
  float lid = 0;
  bool glowing = false;
  int coins = 0;
};

takt::Task<> open_chest(Chest& chest) {
  co_await chest.touched;
  co_await takt::tween(chest.lid, 1, 0.5s);
  co_await takt::wait(1s);
  chest.coins += 10;
}

takt::Task<> glow_until_touched(Chest& chest) {
  co_await takt::any(chest.touched, takt::toggle(chest.glowing, 0.25s));
}

int main() {
  takt::World world;
  auto& chest = world.make<Chest>();
  world.spawn(open_chest, chest);
  world.spawn(glow_until_touched, chest);
  world.step();
  chest.touched.emit();
  for (int i = 0; i < 91; ++i) world.step();
  return chest.coins == 10 && !chest.glowing ? 0 : 1;
}
