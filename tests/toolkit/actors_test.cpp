#include <iterator>
#include <optional>
#include <stdexcept>
#include <string>
#include <takt/canvas.hpp>
#include <takt/toolkit.hpp>
#include <vector>

#include "support/errors.hpp"

namespace actors_test {
using namespace takt;
using testing::ElementsAreArray;
using Log = std::vector<std::string>;

void run_frames(World& world, int count) {
  for (int i = 0; i < count; ++i) world.step();
}

struct Enemy {
  explicit Enemy(Log& to) : log(to) {}
  ~Enemy() { log.emplace_back("destroyed"); }

  Task<> run() {
    const auto cleanup = defer([this] { log.emplace_back("unwound"); });
    co_await wait_frames(10);
    log.emplace_back("fired");
  }

  Log& log;
};

struct Bullet {
  int* moves;
  int range = 1000;

  bool update() {
    ++*moves;
    return --range > 0;
  }
};

static_assert(std::forward_iterator<Actors<Bullet>::Iterator>);

TEST(Actors, OneWhoseRunReturnsIsRemoved) {
  Log log;
  World world;
  auto& enemies = world.make<Actors<Enemy>>();
  const Handle<Enemy> enemy = enemies.add(log);
  run_frames(world, 10);
  EXPECT_NE(enemies.get(enemy), nullptr);
  world.step();
  EXPECT_EQ(enemies.get(enemy), nullptr);
  EXPECT_THAT(log, ElementsAreArray({"fired", "unwound", "destroyed"}));
}

TEST(Actors, OneRemovedInMidWaitNeverFiresAndItsTasksEndBeforeIt) {
  Log log;
  World world;
  auto& enemies = world.make<Actors<Enemy>>();
  const Handle<Enemy> enemy = enemies.add(log);
  const TaskHandle extra = enemies.scope_of(enemy)->spawn([]() -> Task<> { co_await forever(); });
  run_frames(world, 4);
  EXPECT_TRUE(enemies.remove(enemy));
  EXPECT_FALSE(extra.running());
  EXPECT_FALSE(enemies.remove(enemy));
  EXPECT_EQ(enemies.scope_of(enemy), nullptr);
  run_frames(world, 20);
  EXPECT_THAT(log, ElementsAreArray({"unwound", "destroyed"}));
}

TEST(Actors, OneRemovedEarlierInThePhaseHasNoLastTurn) {
  World world;
  int moves = 0;
  auto& bullets = world.make<Actors<Bullet>>();
  world.spawn([&]() -> Task<> {
    co_await wait_frames(2);
    bullets.remove_if([](const Bullet&) { return true; });
  });
  bullets.add(&moves);
  run_frames(world, 5);
  EXPECT_EQ(moves, 2);
}

TEST(Actors, AReusedSlotRunsNoOldTaskAndTheOldHandleStaysDead) {
  World world{{.memory_limit = 1U << 20U}};
  auto& bullets = world.make<Actors<Bullet>>();
  int old_moves = 0;
  int new_moves = 0;
  const Handle<Bullet> old = bullets.add(&old_moves);
  world.step();
  bullets.remove(old);
  for (int i = 0; i < 3000; ++i) {
    bullets.add(&new_moves, 1);
    ASSERT_EQ(bullets.get(old), nullptr);
    world.step();
  }
  EXPECT_EQ(old_moves, 1);
  EXPECT_EQ(new_moves, 3000);
  EXPECT_TRUE(bullets.empty());
}

TEST(Actors, ARemovedOneComesBackWithItsTasksAfterARestore) {
  World world;
  auto& bullets = world.make<Actors<Bullet>>();
  int& moves = world.make<int>(0);
  const Handle<Bullet> bullet = bullets.add(&moves, 5);
  run_frames(world, 2);
  const Snapshot saved = world.snapshot();
  run_frames(world, 9);
  world.restore(saved);
  ASSERT_NE(bullets.get(bullet), nullptr);
  run_frames(world, 9);
  EXPECT_EQ(moves, 5);
}

TEST(Actors, DerivedKindsShareOnePoolAndDrawInItsOrder) {
  struct Blank final : Canvas {
    float text_width(std::string_view /*line*/, float /*size*/) override { return 0; }
    Vec2 image_size(ImageId /*image*/) override { return {}; }
    void draw_triangles(std::span<const Vertex> /*vertices*/, std::span<const int> /*indices*/,
                        std::optional<ImageId> /*image*/) override {}
    void draw_text(std::string_view line, Vec2 /*at*/, float /*size*/, Color /*color*/) override {
      drawn += line;
    }
    std::string drawn;
  };
  struct Prop {
    void draw(Canvas& canvas) const { canvas.text("prop ", {}); }
  };
  struct Candle : Prop {
    void update() { ++age; }
    void draw(Canvas& canvas) const { canvas.text("candle " + std::to_string(age), {}); }
    int age = 0;
  };
  World world;
  auto& props = world.make<Actors<Prop>>();
  props.add();
  props.add<Candle>();
  run_frames(world, 3);
  Blank canvas;
  props.draw(canvas);
  EXPECT_EQ(canvas.drawn, "prop candle 3");
  props.clear();
  EXPECT_TRUE(props.empty());
}

TEST(Actors, OneMayDestroyItsPoolAsItsLastAct) {
  struct Bomb {
    std::optional<Actors<Bomb>>* home;
    Task<> run() const {
      home->reset();
      co_return;
    }
  };
  World world;
  std::optional<Actors<Bomb>> bombs{std::in_place, world};
  bombs->add(&bombs);
  run_frames(world, 2);
  EXPECT_FALSE(bombs);
}

TEST(Actors, AConstructorThatThrowsLeavesNothingBehind) {
  struct Dud {
    explicit Dud(TaskHandle& task) {
      task = current_scope().spawn([]() -> Task<> { co_await forever(); });
      throw std::runtime_error{"dud"};
    }
  };
  World world;
  TaskHandle task;
  auto& duds = world.make<Actors<Dud>>();
  EXPECT_THROW(duds.add(task), std::runtime_error);
  EXPECT_TRUE(duds.empty());
  EXPECT_FALSE(task.running());
}

struct Fighter {
  Queue<int> blows;
  Sum<int> burns;
  int health = 100;
  int steps = 0;

  void update() {
    ++steps;
    health -= burns.get();
    while (const auto blow = blows.try_pop()) health -= *blow;
  }
};

Task<> freeze(Scope& victim, int frames) {
  const PauseToken pause = victim.pause();
  co_await wait_frames(frames);
}

TEST(HitStop, DamageSentToThePausedVictimStillArrives) {
  World world;
  auto& fighters = world.make<Actors<Fighter>>();
  const Handle<Fighter> handle = fighters.add();
  Fighter& victim = *fighters.get(handle);
  world.spawn([&]() -> Task<> {
    victim.blows.push(10);
    victim.burns.add(1);
    co_await freeze(*fighters.scope_of(handle), 6);
  });
  run_frames(world, 7);
  EXPECT_EQ(victim.health, 100);
  run_frames(world, 5);
  EXPECT_EQ(victim.health, 89);
}

TEST(HitStop, OneInsideAStunDoesNotEndTheStun) {
  World world;
  auto& fighters = world.make<Actors<Fighter>>();
  const Handle<Fighter> handle = fighters.add();
  world.spawn(freeze, *fighters.scope_of(handle), 60);
  run_frames(world, 10);
  world.spawn(freeze, *fighters.scope_of(handle), 6);
  run_frames(world, 51);
  EXPECT_EQ(fighters.get(handle)->steps, 1);
  world.step();
  EXPECT_EQ(fighters.get(handle)->steps, 2);
}

}  // namespace actors_test
