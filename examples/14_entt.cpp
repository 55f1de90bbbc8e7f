// An EnTT registry that lies in the world, and so rewinds with it.
#include <entt/entity/registry.hpp>
#include <takt/takt.hpp>

using Registry = entt::basic_registry<entt::entity, takt::Allocator<entt::entity>>;

struct Position {
  int x = 0;
};

struct Name {
  takt::string text;
};

// EnTT moves components about, so the task keeps the entity, and looks it up after each wait.
takt::Task<> march(Registry& registry, entt::entity soldier) {
  for (; registry.get<Position>(soldier).x < 3; co_await takt::next_frame())
    ++registry.get<Position>(soldier).x;
  registry.destroy(soldier);
}

int main() {
  takt::World world;
  auto& registry = world.make<Registry>();
  const entt::entity soldier = registry.create();
  registry.emplace<Position>(soldier);
  registry.emplace<Name>(soldier, "a soldier with a long name");
  world.spawn(march, registry, soldier);

  world.step();
  const takt::Snapshot saved = world.snapshot();
  while (registry.valid(soldier)) world.step();
  world.restore(saved);
  return registry.get<Position>(soldier).x == 1 && registry.get<Name>(soldier).text.ends_with("name") ? 0 : 1;
}
