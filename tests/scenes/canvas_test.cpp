#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "support/recording_canvas.hpp"

namespace canvas_test {

constexpr double pi = std::numbers::pi;

// The area of the triangles, weighted by their opacity.
double ink(const RecordingCanvas& canvas) {
  double sum = 0;
  for (std::size_t i = 0; i < canvas.corners.size(); i += 3) {
    const takt::Vertex* corner = &canvas.corners[i];
    const takt::Vec2 a = corner[1].position - corner[0].position;
    const takt::Vec2 b = corner[2].position - corner[0].position;
    const int alpha = corner[0].color.alpha + corner[1].color.alpha + corner[2].color.alpha;
    sum += std::abs(a.x * b.y - a.y * b.x) / 2.0 * alpha / 765;
  }
  return sum;
}

template <class Draw>
double ink_of(Draw draw) {
  RecordingCanvas canvas;
  draw(canvas);
  return ink(canvas);
}

TEST(Canvas, ShapesCoverTheirArea) {
  using takt::Canvas;
  EXPECT_EQ(ink_of([](Canvas& c) { c.rect({1, 2, 30, 40}, {}); }), 1200);
  EXPECT_NEAR(ink_of([](Canvas& c) { c.circle({5, 5}, 50, {}); }), pi * 2500, 40);
  EXPECT_NEAR(ink_of([](Canvas& c) { c.ring({5, 5}, 50, 4, {}, 0.5F); }), pi * 200, 5);
  EXPECT_NEAR(ink_of([](Canvas& c) { c.line({0, 0}, {30, 40}, 6, {}); }), 300, 3);
  EXPECT_NEAR(ink_of([](Canvas& c) { c.line({30, 40}, {0, 0}, 6, {}); }), 300, 3);
  EXPECT_NEAR(ink_of([](Canvas& c) { c.rounded_rect({0, 0, 100, 40}, 99, {}); }), 2400 + pi * 400, 25);
}

TEST(Canvas, ASpriteTakesItsPartOfTheImage) {
  RecordingCanvas canvas;
  canvas.sprite({}, {0, 0, 8, 8}, {.source = takt::Rect{16, 8, 16, 8}, .mirrored = true});
  EXPECT_EQ(canvas.corners[0].uv, (takt::Vec2{0.5F, 0.25F}));
  EXPECT_EQ(canvas.corners[2].uv, (takt::Vec2{0.25F, 0.5F}));
}

TEST(Canvas, TextIsAligned) {
  RecordingCanvas canvas;
  canvas.text("four", {100, 5}, {.size = 10, .align = takt::Align::center});
  canvas.text("four", {100, 5}, {.size = 10, .align = takt::Align::right});
  EXPECT_EQ(canvas.texts[0].top_left.x, 90);
  EXPECT_EQ(canvas.texts[1].top_left.x, 80);
}

TEST(Canvas, EachLineOfATextIsAlignedByItself) {
  RecordingCanvas canvas;
  canvas.text("four\n\nto", {100, 0}, {.size = 8, .align = takt::Align::right});
  ASSERT_EQ(canvas.texts.size(), 2U);
  EXPECT_EQ(canvas.texts[1].top_left, (takt::Vec2{92, 20}));
}

TEST(Math, TheSineIsAsCloseAsItSays) {
  for (int step = -3000; step <= 3000; ++step)
    ASSERT_NEAR(takt::sine(step / 1000.0), std::sin(step / 1000.0 * 2 * pi), 1e-7) << step;
}

}  // namespace canvas_test
