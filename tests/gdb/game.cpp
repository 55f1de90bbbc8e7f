// A world for gdb to look at. session.gdb asks, and expected.txt says what it must see.
#include <takt/actors.hpp>
#include <takt/controls.hpp>
#include <takt/takt.hpp>

namespace cellar {

struct Bat {
  takt::Task<> run() { co_await takt::forever(); }
};

struct Level {
  takt::Controls controls;
  takt::Pulse bell;
  takt::Signal<int> health{3};
  takt::Sum<int> damage;
  takt::Events<int> hits;
  takt::Queue<int> orders;
  takt::Actors<Bat> bats;
  takt::Handle<Bat> bat = bats.add();
  takt::TaskHandle sentry;
  takt::TaskHandle nobody;
};

[[gnu::noinline]] void stop_here(const Level& level) { asm volatile("" : : "r"(&level) : "memory"); }

takt::Task<> walk(int steps) {
  int stride = steps * 2;
  {
    int ended = 1;
    co_await takt::wait_frames(ended);
    stride += ended;
  }
  co_await takt::wait_frames(40);
  int later = stride + steps;
  co_await takt::wait_frames(later);
  stride += later;
}

takt::Task<> guard(Level& level) {
  double alertness = 0.5;
  co_await takt::any(level.bell, level.controls[takt::Action::confirm].pressed(), walk(7));
  level.health.set(static_cast<int>(alertness));
}

takt::Task<> strike(Level& level) {
  for (int blow = 1;; ++blow) {
    level.health.set(blow * 10);
    level.damage.add(blow);
    level.hits.emit(blow);
    level.orders.push(blow);
    level.bell.emit();
    if (blow == 2) stop_here(level);
    co_await takt::next_frame();
  }
}

}  // namespace cellar

int main() {
  takt::World world;
  auto& level = world.make<cellar::Level>();
  auto& other = world.make<cellar::Level>();
  world.watch("bell", other.bell);
  auto& cave = world.make<takt::Scope>();
  cave.set_name("cave\n");
  level.sentry = cave.spawn({.name = "sentry", .phase = takt::Phase::input}, cellar::guard, other);
  world.spawn(cellar::strike, level);
  world.step();
  world.step();
}
