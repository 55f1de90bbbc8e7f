#include <takt/takt.hpp>
using namespace std::chrono_literals;

struct Room {
  takt::Signal<bool> left, right;
  takt::Pulse opened;
};

// Pull both levers within ten seconds.
takt::Task<> secret_door(Room& room) {
  for (;;) {
    auto first = co_await takt::any(room.left.rose(), room.right.rose());
    auto& other = first.index() == 0 ? room.right : room.left;
    if (co_await takt::timeout(10s, other.rose())) break;
  }
  room.opened.emit();
}

int main() {
  takt::World world;
  auto& room = world.make<Room>();
  world.spawn(secret_door, room);

  room.left.set(true);
  world.step();
  auto saved = world.snapshot();  // taken in the middle of the timeout
  room.right.set(true);
  world.step();
  const bool opened = bool{room.opened};
  world.restore(saved);  // shut again, and the ten seconds are still running
  return opened && !room.opened ? 0 : 1;
}
