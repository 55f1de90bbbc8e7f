// Many writers hurt one knight, and others hear of it.
#include <string>
#include <takt/takt.hpp>

struct Knight {
  takt::Signal<int> health = 10;
  takt::Sum<int> damage;
  takt::Queue<std::string> complaints;
};

takt::Task<> sting(Knight& knight, int strength) {
  for (;;) {
    co_await takt::every_nth(10);
    knight.damage.add(strength);
  }
}

// The one writer of `health`.
takt::Task<> bleed(Knight& knight) {
  for (;; co_await takt::next_frame()) knight.health.set(knight.health.get() - knight.damage.get());
}

takt::Task<> complain(Knight& knight) {
  for (;;) {
    co_await knight.health.fell();
    const int lost = knight.health.previous() - knight.health.get();
    knight.complaints.push(lost > 2 ? "Argh!" : "Ouch.");
  }
}

int main() {
  takt::World world;
  auto& knight = world.make<Knight>();
  world.spawn(sting, knight, 1);
  world.spawn(sting, knight, 2);
  world.spawn(bleed, knight);
  world.spawn(complain, knight);

  for (int i = 0; i < 25; ++i) world.step();
  return knight.health.get() == 4 && knight.complaints.size() == 2 && knight.complaints.try_pop() == "Argh!"
             ? 0
             : 1;
}
