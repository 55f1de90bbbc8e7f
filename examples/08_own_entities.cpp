// Tasks that drive entities in the user's own storage, which moves them about as an ECS does.
#include <algorithm>
#include <takt/takt.hpp>
#include <vector>

struct Entity {
  int id = 0;
  int x = 0;
  takt::TaskHandle brain{};
};

struct Registry {
  Entity& operator[](int id) { return *std::ranges::find(entities, id, &Entity::id); }

  void destroy(int id) {
    (*this)[id].brain.cancel();
    std::swap((*this)[id], entities.back());
    entities.pop_back();
  }

  std::vector<Entity> entities;
};

// It keeps the id, and looks the entity up after each wait. A reference would dangle.
takt::Task<> hop(Registry& registry, int id) {
  for (;;) {
    registry[id].x += id;
    co_await takt::wait_frames(2);
  }
}

int main() {
  Registry registry;
  takt::World world;
  for (int id = 1; id <= 100; ++id) {
    registry.entities.push_back({.id = id, .brain = world.spawn(hop, registry, id)});
    world.step();
    if (id % 10 == 0) registry.destroy(id - 5);
  }
  return registry[1].x == 50 && registry[99].x == 99 && world.scope().size() == 90 ? 0 : 1;
}
