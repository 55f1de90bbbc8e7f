// An inventory that rewinds, a log that must not, and a level that need not.
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <takt/takt.hpp>
#include <vector>

struct Item {
  int count = 0;
  std::function<void(int& health)> use;
};

struct Hero {
  std::map<std::string, Item> bag;
  std::deque<std::string> journal;
  int health = 10;
};

struct Level {
  std::vector<char> tiles;
};

const std::string cave_text = "#..!..#";
const takt::ConstantSource<Level> cave{"cave", takt::Digest{}.add(cave_text),
                                       [] { return Level{{cave_text.begin(), cave_text.end()}}; }};

std::vector<std::string> all_finds;  // of every run, rewound or not

void remember(const char* find) {
  const takt::Outside outside;
  all_finds.emplace_back(find);
}

takt::Task<> explore(Hero& hero) {
  const takt::Constant<Level> level = cave.load();
  for (const char tile : level->tiles) {
    if (tile == '!') {
      hero.bag["potion"] = {1, [](int& health) { health += 5; }};
      hero.journal.push_back("Found a potion in frame " + std::to_string(takt::frame()));
      remember("potion");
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
  const std::string news = hero.journal.back() + "!";  // a copy, which the restore leaves alone
  world.restore(empty_handed);
  return hero.bag.empty() && all_finds.size() == 1 && news == "Found a potion in frame 4!" ? 0 : 1;
}
