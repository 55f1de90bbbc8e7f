// A world with a 20 MB constant level, a quest log of nested containers and an EnTT registry must pass the
// check. large_game FRAMES plays it for so long.
#include <entt/entity/registry.hpp>
#include <iostream>
#include <string>
#include <takt/check.hpp>
#include <takt/takt.hpp>
#include <vector>

namespace large_game {
namespace {

using Registry = entt::basic_registry<entt::entity, takt::Allocator<entt::entity>>;
using Level = std::vector<unsigned char>;

struct Monster {
  std::size_t tile = 0;
  takt::string quest;
};

struct Quest {
  takt::deque<takt::string> notes;
  takt::map<int, takt::set<std::size_t>> kills;
  takt::unique_ptr<takt::function<int()>> reward;
};

struct Adventure {
  explicit Adventure(const takt::ConstantSource<Level>& source) : level(source.load()) {
    takt::watch("digest", [this] { return digest(); });
    takt::current_scope().spawn(&Adventure::breed, this);
  }

  [[nodiscard]] std::uint64_t digest() const {
    takt::Digest all;
    for (const auto [entity, monster] : registry.view<const Monster>().each())
      all.add(entity, monster.tile, monster.quest);
    for (const auto& [name, quest] : log) all.add(name, quest.notes, quest.kills, (*quest.reward)());
    return all.add(gold).value();
  }

  takt::Task<> breed() {
    for (;; co_await takt::wait_frames(3)) {
      const entt::entity entity = registry.create();
      registry.emplace<Monster>(
          entity, takt::random(std::size_t{0}, level->size() - 1),
          takt::string{"the quest with the number "} + std::to_string(entt::to_entity(entity) % 5));
      takt::current_scope().spawn(&Adventure::roam, this, entity);
    }
  }

  takt::Task<> roam(entt::entity entity) {
    co_await takt::wait_frames(takt::random(1, 60));
    const Monster monster = registry.get<Monster>(entity);
    registry.destroy(entity);

    Quest& quest = log[monster.quest];
    const int ground = (*level)[monster.tile];
    quest.kills[ground].insert(monster.tile);
    quest.notes.push_back(monster.quest + " has a kill");
    quest.reward = takt::make_unique<takt::function<int()>>([ground] { return ground; });
    if (quest.notes.size() < 10) co_return;
    gold += (*quest.reward)();
    log.erase(monster.quest);
  }

  takt::Constant<Level> level;
  takt::unordered_map<takt::string, Quest> log;
  Registry registry;
  int gold = 0;
};

int play(int frames) {
  const takt::ConstantSource<Level> cave{"cave", takt::Digest{}.add("stripes"), [] {
                                           Level tiles(20'000'000, 1);
                                           for (std::size_t i = 0; i < tiles.size(); i += 7) tiles[i] = 2;
                                           return tiles;
                                         }};
  takt::World world;
  const auto& adventure = world.make<Adventure>(cave);
  const auto stepper = takt::checked<int>({world, [&](const int& /*input*/) { world.step(); }});
  for (int frame = 0; frame < frames; ++frame) stepper.step(0);

  const std::size_t size = world.snapshot().size();
  std::cout << "gold " << adventure.gold << ", snapshot " << size << " bytes\n";
  return adventure.gold > frames / 60 && size < 200'000 ? 0 : 1;
}

}  // namespace
}  // namespace large_game

int main(int argc, char** argv) { return argc == 2 ? large_game::play(std::stoi(argv[1])) : 2; }
