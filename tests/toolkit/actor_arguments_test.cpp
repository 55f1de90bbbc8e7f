#include <gmock/gmock.h>

#include <set>

#include "support/sketch.hpp"
#include "takt/gameplay.hpp"

namespace actor_arguments_test {

struct Bird {
  void draw(takt::Canvas& canvas, const char* song) const { canvas.text(song, {place, 0}); }
  float place = 0;
};

struct Owl : Bird {
  void draw(takt::Canvas& canvas, const char* /*song*/) const { canvas.text("hoot", {place, 0}); }
};

TEST(ActorsWithArguments, PassThemToDrawAndNeverCallTheWrongOne) {
  takt::World world;
  auto& birds = world.make<takt::Actors<Bird>>();
  birds.add(5.0F);
  Sketch sketch;
  birds.draw(sketch, "tweet");
  EXPECT_EQ(sketch.lines.at("tweet").x, 5);
  EXPECT_THROW(birds.draw(sketch), takt::Error);
  birds.add<Owl>();
  EXPECT_THROW(birds.draw_oldest_first(sketch, "tweet"), takt::Error);
}

TEST(ActorsByReference, AreRemovedOnceAlsoWhereAnotherHasLain) {
  takt::World world;
  auto& birds = world.make<takt::Actors<Bird>>();
  birds.add(1.0F);
  for (int round = 0; round < 3; ++round) {
    const Bird& newest = *birds.get(birds.add(2.0F));
    EXPECT_TRUE(birds.remove(newest));
    EXPECT_FALSE(birds.remove(newest));
    world.step();
  }
  EXPECT_FALSE(birds.remove(Bird{}));
  ASSERT_EQ(birds.size(), 1U);
  EXPECT_EQ(birds.begin()->place, 1);
}

TEST(WatchesOfContainers, FollowTheirContents) {
  takt::World world;
  auto& name = world.make<std::string>("Ada");
  auto& scores = world.make<std::vector<int>>();
  world.watch("name", name);
  world.watch("scores", scores);
  const std::uint64_t first = world.checksum();
  name[0] = 'O';
  const std::uint64_t second = world.checksum();
  scores.push_back(0);
  EXPECT_EQ((std::set{first, second, world.checksum()}.size()), 3U);
}

}  // namespace actor_arguments_test
