#include <gmock/gmock.h>

#include <random>

#include "takt/kit.hpp"

namespace kit_grid_test {

using namespace takt::kit;
using takt::Rect;
using takt::Vec2;

// With walls all round, and cells of 10.
Grid grid_of(std::vector<std::string> rows) {
  return {{10, 10}, [rows = std::move(rows)](Cell cell) {
            if (cell.y < 0 || cell.y >= std::ssize(rows) || cell.x < 0 || cell.x >= std::ssize(rows[0]))
              return Ground::solid;
            const char letter = rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)];
            if (letter == '-') return Ground::platform;
            return letter == '#' ? Ground::solid : Ground::open;
          }};
}

TEST(Sliding, StopsAtAThinWallAtAnySpeedAndGoesOnAlongIt) {
  const Grid grid = grid_of({"..#..", "..#..", "..#.."});
  for (const float speed : {20.0F, 500.0F, 1e5F}) {
    const Slide end = slide(grid, {0, 0, 4, 4}, {speed, 6});
    EXPECT_EQ(end.center, (Vec2{18, 8}));
    EXPECT_TRUE(end.hit_right && !end.hit_bottom);
  }
  EXPECT_THROW(static_cast<void>(slide(grid, {0, 0, 4, 4}, {std::nanf(""), 0})), takt::Error);
}

TEST(Sliding, PassesAPlatformFromBelowAndStandsOnIt) {
  const Grid grid = grid_of({"..", "--", ".."});
  EXPECT_EQ(slide(grid, {0, 22, 4, 4}, {0, -20}).center.y, 4);
  EXPECT_EQ(slide(grid, {0, 9, 4, 4}, {0, 5}).center.y, 16) << "it was not above it";
  const Slide standing = slide(grid, {0, 6, 4, 4}, {3, 0.1F});
  EXPECT_EQ(standing.center, (Vec2{5, 8}));
  EXPECT_TRUE(standing.hit_bottom);
}

TEST(Sliding, FitsThroughAGapOfItsOwnSizeAndLeavesAWallThatItIsIn) {
  const Grid grid = grid_of({"#.#", "#.#"});
  EXPECT_EQ(slide(grid, {10, 0, 10, 10}, {1, 10}).center, (Vec2{15, 15}));
  EXPECT_EQ(slide(grid, {3, 3, 4, 4}, {10, 0}).center.x, 15);
}

TEST(Sliding, NeverLeavesARoomWhateverItTriesAlsoFarFromTheOrigin) {
  std::mt19937 random{1};
  const auto between = [&](float low, float high) {
    return low + ((high - low) * static_cast<float>(random() % 10'000) / 10'000);
  };
  for (const int far : {0, 100'000}) {
    const Grid grid{{10.1F, 7.3F}, [&](Cell cell) {
                      return std::abs(cell.x - far) == 4 || std::abs(cell.y + far) == 4 ? Ground::solid
                                                                                        : Ground::open;
                    }};
    Vec2 center = grid.center_of({far, -far});
    for (int step = 0; step < 5000; ++step) {
      const float speed = step % 2 == 0 ? 2 : 300;
      center =
          slide(grid, Rect::around(center, {13.7F, 3.3F}), {between(-speed, speed), between(-speed, speed)})
              .center;
      ASSERT_LT(std::max(std::abs(grid.cell_of(center).x - far), std::abs(grid.cell_of(center).y + far)), 4);
    }
  }
}

TEST(Paths, AreShortestAndCutNoCorner) {
  const Grid grid = grid_of({".#.", "...", "..."});
  using testing::ElementsAre;
  EXPECT_THAT(find_path(grid, {1, 1}, {29, 1}).value(),
              ElementsAre(Vec2{5, 15}, Vec2{15, 15}, Vec2{25, 15}, Vec2{25, 5}));
  EXPECT_EQ(find_path(grid, {5, 15}, {15, 25})->size(), 1U);
  EXPECT_EQ(find_path(grid, {5, 15}, {15, 25}, {.diagonals = false})->size(), 2U);
  EXPECT_TRUE(find_path(grid, {1, 1}, {2, 2})->empty());
  EXPECT_FALSE(find_path(grid_of({".#.", "#.."}), {5, 5}, {25, 5}));
}

TEST(Paths, GiveUpInAnEndlessField) {
  const Grid walled{{1, 1}, [](Cell cell) {
                      return std::max(std::abs(cell.x), std::abs(cell.y)) == 1 ? Ground::solid : Ground::open;
                    }};
  EXPECT_FALSE(find_path(walled, {9, 9}, {0, 0}, {.most_cells = 500}));
}

TEST(Geometry, EndsExactlyOnItsGoal) {
  EXPECT_EQ(distance(Vec2{1, 1}, Vec2{4, 5}), 5);
  EXPECT_EQ(lerp({0.1F, 1e8F}, {0.3F, 1}, 1), (Vec2{0.3F, 1}));
}

}  // namespace kit_grid_test
