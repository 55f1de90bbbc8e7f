// An inventory that rewinds, and a level that need not.
#include <string>
#include <takt/takt.hpp>
#include <vector>

struct Item {
  int count = 0;
  takt::function<void(int& health)> use;
};

struct Hero {
  takt::unordered_map<takt::string, Item> bag;  // iterates in the order of insertion
  takt::deque<takt::string> journal;
  int health = 10;
};

struct Level {
  std::vector<char> tiles;  // constant data is outside the world, so it uses the standard containers
};

const std::string cave_text = "#..!..#";
const takt::ConstantSource<Level> cave{"cave", takt::Digest{}.add(cave_text),
                                       [] { return Level{{cave_text.begin(), cave_text.end()}}; }};

takt::Task<> explore(Hero& hero) {
  const takt::Constant<Level> level = cave.load();
  for (const char tile : level->tiles) {
    if (tile == '!') {
      hero.bag["potion"] = {1, [](int& health) { health += 5; }};
      hero.journal.push_back("Found a potion in frame " + takt::string{std::to_string(takt::frame())});
    }
    co_await takt::next_frame();
  }
}

int main() {
  takt::World world;
  world.declare(cave);
  auto& hero = world.make<Hero>();
  world.watch("hero", [&] { return takt::Digest{}.add(hero.health, hero.journal).value(); });
  world.spawn(explore, hero);

  world.step();
  const takt::Snapshot empty_handed = world.snapshot();
  while (hero.bag.empty()) world.step();
  const takt::string news = hero.journal.back() + "!";  // a copy, which the restore leaves alone
  world.restore(empty_handed);
  return hero.bag.empty() && news == "Found a potion in frame 4!" ? 0 : 1;
}
