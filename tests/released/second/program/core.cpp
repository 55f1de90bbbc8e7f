// second FOLDER SCRATCH uses the names that are new in this release, and checks what it gets.
// This file has those of the core and of rewinding.

#include <iostream>
#include <takt/debug.hpp>
#include <takt/gameplay.hpp>
#include <takt/rewind.hpp>

#include "expect.hpp"

namespace second::core {

using namespace std::chrono_literals;

struct Inventory {
  takt::map<int, takt::string> names{{2, "two"}};
  takt::set<int> seen{3};
  takt::deque<int> line{1, 2};
  takt::unordered_map<takt::string, int> counts{{"pear", 1}, {"apple", 2}};
  takt::unique_ptr<int> boxed = takt::make_unique<int>(7);
  takt::function<int(int)> add = [by = 1](int value) { return value + by; };
};

void containers() {
  takt::World world;
  Inventory& bag = world.make<Inventory>();
  const takt::Snapshot before = world.snapshot();
  bag.names[1] = bag.names[2] + std::to_string(1);
  bag.seen.insert(1);
  bag.line.push_front(0);
  bag.counts["fig"] = 3;
  bag.counts.insert_or_assign("pear", 5);
  expect(bag.counts.erase("apple") == 1 && !bag.counts.try_emplace("fig", 4).second);
  expect(bag.counts.begin()->first == "pear" && bag.counts.at("pear") == 5 && bag.counts.contains("fig"));
  expect(erase_if(bag.counts, [](const auto& item) { return item.second == 3; }) == 1);
  expect(bag.names.begin()->second == "two1" && std::string{"<"} + bag.names[2] == "<two");
  takt::unique_ptr<int>{}.swap(bag.boxed);
  bag.boxed.reset();
  bag.add = nullptr;
  expect(!bag.boxed && !bag.add && throws<takt::Error>([&] { bag.add(1); }));

  world.restore(before);
  expect(bag.names.size() == 1 && bag.seen.size() == 1 && bag.line.front() == 1);
  expect(bag.counts.size() == 2 && bag.counts.find("apple")->second == 2 && bag.counts.count("fig") == 0);
  expect(*bag.boxed == 7 && bag.boxed.get() != nullptr && bag.add(1) == 2);
  const takt::vector<int> outside{1, 2};
  expect(outside.size() == 2);
}

void constants_and_digests() {
  enum class Suit { clubs, hearts };
  const takt::Digest digest = takt::Digest{}.add(
      1, 2.5F, "text", Suit::hearts, takt::Vec2{1, 2}, takt::Rect{1, 2, 3, 4}, takt::rgb(0x123456),
      std::vector{1, 2}, std::optional<int>{}, std::pair{true, 'x'}, std::variant<int, bool>{true}, 3ms);
  expect(digest.value() == 0x26be602d1a2e194e);
  expect(takt::Digest{}.add(1).add(2) == takt::Digest{}.add(1, 2) &&
         takt::Digest{}.add(2, 1) != takt::Digest{}.add(1, 2));

  int loads = 0;
  const takt::ConstantSource<std::string> level{"level", digest, [&] { return ++loads, std::string{"##"}; }};
  takt::World world;
  world.declare(level);
  const takt::Constant<std::string> first = level.load();
  expect(*first == "##" && level.load()->size() == 2 && loads == 1 && !takt::Constant<std::string>{});
  expect(world.constants() == std::vector{takt::ConstantId{.name = "level", .digest = digest.value()}});
  expect(level.id() == world.constants().front());
}

void watches() {
  takt::World world;
  takt::Vec2& place = world.make<takt::Vec2>(1.0F, 2.0F);
  world.watch("place", place, takt::Watched::everywhere);
  const std::uint64_t checksum = world.checksum();
  world.watch("hint", [] { return 3; }, takt::Watched::by_tools);
  takt::Watch& extra = world.make<takt::Watch>("extra", place.x);
  expect(world.readings().size() == 4 && world.readings()[1].name == "place.y" &&
         world.checksum() != checksum);
  extra.end();
  expect(world.checksum() == checksum);
}

void conditions() {
  takt::World world;
  int& gold = world.make<int>(0);
  std::vector<takt::Failure> failures;
  world.on_fault([&](const takt::Fault& fault) { failures = fault.failures(); });
  takt::always(world, "solvent", [&] { return gold >= 0; });
  const takt::Error error{"ours"};
  world.spawn([&]() -> takt::Task<> {
    takt::always("modest", [&] { return gold < 10; });
    co_await takt::wait_frames(3);
    throw takt::Error{"ours", error.where()};
  });
  for (const auto& [amount, name] : {std::pair{-1, "solvent"}, {10, "modest"}}) {
    gold = amount;
    world.step();
    expect(failures.size() == 1 && failures[0].is_condition && failures[0].task == name);
  }
  failures.clear();
  world.step();
  expect(failures.empty());
  world.step();
  expect(failures.size() == 1 && !failures[0].is_condition &&
         failures[0].thrown_at.line() == error.where().line());
}

void streams_and_rules() {
  const auto draw = [](takt::Scope& scope, takt::World& world) {
    int drawn = 0;
    scope.spawn([&]() -> takt::Task<> {
      drawn = takt::random(0, 999'999);
      co_return;
    });
    world.step();
    return drawn;
  };
  takt::World plain{{.seed = 3}};
  takt::World busy{{.seed = 3}};
  takt::Scope& own = busy.make<takt::Scope>(takt::RandomStream{1});
  busy.make<takt::Pool<int>>(takt::RandomStream{2}).add(1);
  takt::Actors<int> actors{busy, takt::RandomStream{3}};
  actors.add(1);
  busy.make<takt::Actors<int>>(takt::RandomStream{4});
  const takt::Pool<int> pool{busy, takt::RandomStream{5}};
  const takt::Scope child{own, takt::RandomStream{takt::RandomStream{5}.number + 1}};
  expect(draw(plain, plain) == draw(busy, busy));
  expect(draw(own, busy) == 140800);

  for (const takt::Rules rules : {takt::Rules::version_1, takt::Rules::version_2}) {
    takt::World world{{.rules = rules}};
    bool inside = false;
    world.spawn([&]() -> takt::Task<> {
      inside = takt::Rect{4, 4, -4, -4}.contains({1, 1});
      co_return;
    });
    world.step();
    expect(world.rules() == rules && inside == (rules == takt::Rules::version_2));
  }
}

void rewinding() {
  takt::World world;
  int& total = world.make<int>(0);
  const takt::Stepper<int> stepper{world, [&](int amount) { total += amount, world.step(); }};
  std::vector<int> confirmed;
  {
    takt::Rollback<int> rollback{stepper,
                                 {.window = 1,
                                  .checksum = [&] { return static_cast<std::uint64_t>(total); },
                                  .confirmed = [&] { confirmed.push_back(total); }}};
    rollback.save();
    for (int frame = 1; frame <= 4; ++frame) rollback.advance(10), rollback.save();
    expect(rollback.confirmed_frame() == 2 && rollback.checksum(3) == 30 && confirmed == std::vector{10, 20});
  }

  takt::History<int> history{stepper};
  for (int frame = 0; frame < 5; ++frame) history.step(frame);
  expect(history.try_seek(7, [] { return true; }) && total == 43);
  takt::InputLog<int> log{4};
  log.append(history.inputs(), 6);
  expect(log.last_frame() == 6 && log.input(6) == 1);

  int starts = 0;
  takt::Reconciler<int> effects{{.start = [&](int, std::uint64_t) { ++starts; }}, 2};
  effects.record(1, {7});
  effects.record(1, {});
  effects.record(2, {7});
  expect(starts == 1);

  takt::Pacer pacer{60};
  pacer.set_speed(2);
  expect(pacer.advance(takt::Seconds{2.0 / 60}).steps == 4);

  takt::World asking;
  takt::Inbox inbox{asking};
  const auto answer = [](takt::Sender<int> sender) { sender.send(1); };
  asking.spawn([&]() -> takt::Task<> { co_await inbox.request<int>(answer); });
  expect(!inbox.waiting());
  asking.step();
  expect(inbox.waiting());
}

int failed = 0;

}  // namespace second::core

void second::expect(bool holds, std::source_location where) {
  if (holds) return;
  ++core::failed;
  std::cerr << where.file_name() << ':' << where.line() << ": this held in the release\n";
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const second::Paths paths{argv[1], std::filesystem::path{argv[2]} / "second"};
  std::filesystem::remove_all(paths.scratch);
  std::filesystem::create_directories(paths.scratch);
  second::core::containers();
  second::core::constants_and_digests();
  second::core::watches();
  second::core::conditions();
  second::core::streams_and_rules();
  second::core::rewinding();
  second::use_games(paths);
  second::use_loops(paths);
  return second::core::failed == 0 ? 0 : 1;
}
