#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "support/errors.hpp"
#include "support/recording_canvas.hpp"
#include "takt/actors.hpp"
#include "takt/camera.hpp"
#include "takt/combinators.hpp"
#include "takt/scene.hpp"
#include "takt/simulation.hpp"

// All on a canvas that has only the four functions which every canvas must have.
namespace drawing_test {

using namespace std::chrono_literals;
using takt::Camera;
using takt::Rect;
using takt::Vec2;
using testing::ElementsAre;

Rect bounds(const RecordingCanvas& canvas) {
  Vec2 low{1e9F, 1e9F};
  Vec2 high = -low;
  for (const takt::Vertex& corner : canvas.corners) {
    const Vec2 at{std::round(corner.position.x * 64) / 64, std::round(corner.position.y * 64) / 64};
    low = {std::min(low.x, at.x), std::min(low.y, at.y)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y)};
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

std::string words(const RecordingCanvas& canvas) {
  std::string all;
  for (const auto& text : canvas.texts) all += (all.empty() ? "" : "|") + text.line;
  return all;
}

TEST(CanvasView, TransformsNestAndEndWithTheirGuards) {
  RecordingCanvas canvas;
  {
    const auto outer = canvas.transform({.offset{100, 0}, .scale = 2});
    const auto inner = canvas.transform({.offset{0, 5}, .turns = 0.25F});
    canvas.rect({0, 0, 10, 1}, {});
  }
  EXPECT_EQ(bounds(canvas), (Rect{98, 10, 2, 20}));
  canvas.corners.clear();
  canvas.rect({0, 0, 10, 1}, {});
  EXPECT_EQ(bounds(canvas), (Rect{0, 0, 10, 1}));
}

TEST(CanvasView, FillCoversTheGivenSizeUnderAnyTransform) {
  RecordingCanvas canvas;
  canvas.set_size({320, 180});
  const auto moved = canvas.transform({.offset{7, 7}, .scale = 3});
  canvas.fill({});
  EXPECT_EQ(bounds(canvas), (Rect{0, 0, 320, 180}));
}

TEST(CanvasView, BadIndicesAreRefused) {
  RecordingCanvas canvas;
  const std::array<takt::Vertex, 3> corners{};
  EXPECT_ERROR(canvas.triangles(corners, std::array{0, 1, 3}), "three indices");
  EXPECT_ERROR(canvas.triangles(corners, std::array{0, -1, 2}), "three indices");
  EXPECT_ERROR(canvas.triangles(corners, std::array{0, 1}), "three indices");
}

TEST(CanvasView, ClipsNestAndCutASpriteWithItsImage) {
  RecordingCanvas canvas;
  const auto outer = canvas.clip({16, -50, 500, 58});
  const auto inner = canvas.clip({0, 0, 32, 500});
  canvas.sprite({}, {0, 0, 64, 32});
  EXPECT_EQ(bounds(canvas), (Rect{16, 0, 16, 8}));
  for (const takt::Vertex& corner : canvas.corners) EXPECT_NEAR(corner.uv.x * 64, corner.position.x, 0.001);

  canvas.corners.clear();
  const auto apart = canvas.clip({100, 0, 5, 5});
  canvas.rect({0, 0, 999, 999}, {});
  EXPECT_TRUE(canvas.corners.empty());
}

TEST(CanvasView, ClippedTextKeepsItsWholeLettersAndTurnedTextFollowsItsLine) {
  RecordingCanvas canvas;
  {
    const auto clip = canvas.clip({3, 0, 18, 12});
    canvas.text("abcdef\nbelow", {}, {.size = 10});
  }
  const auto turn = canvas.transform({.turns = 0.25F});
  canvas.text("xy", {}, {.size = 10, .font = takt::FontId{3}});
  ASSERT_EQ(words(canvas), "bcd|x|y");
  EXPECT_EQ(canvas.texts[0].top_left, (Vec2{5, 0}));
  EXPECT_NEAR(canvas.texts[2].top_left.y - canvas.texts[1].top_left.y, 5, 0.001);
}

TEST(CanvasSprite, TurnsAboutItsMiddle) {
  RecordingCanvas canvas;
  canvas.sprite({}, {0, 0, 20, 10}, {.turns = 0.25F});
  EXPECT_EQ(bounds(canvas), (Rect{5, -5, 10, 20}));
  EXPECT_NEAR(canvas.corners[0].position.x, 15, 0.001);
}

TEST(CanvasSprite, IsEmptyWhereItsSourcePassesTheImage) {
  for (const bool mirrored : {false, true}) {
    RecordingCanvas canvas;
    canvas.sprite({}, {0, 0, 64, 32}, {.source = Rect{48, -8, 32, 16}, .mirrored = mirrored});
    EXPECT_EQ(bounds(canvas), (Rect{mirrored ? 32.0F : 0, 16, 32, 16}));
    for (const takt::Vertex& corner : canvas.corners) EXPECT_TRUE(corner.uv.x <= 1 && corner.uv.y >= 0);
  }
}

TEST(CanvasText, ControlCharactersAreGapsAndLinesAndNeverBoxes) {
  RecordingCanvas canvas;
  canvas.text("\xEF\xBB\xBFx\ty\r\nz\a\rw", {}, {.size = 8});
  ASSERT_EQ(words(canvas), "x|y|z|w");
  EXPECT_EQ(canvas.texts[1].top_left, (Vec2{16, 0}));
  EXPECT_EQ(canvas.texts[2].top_left, (Vec2{0, 10}));
  EXPECT_EQ(canvas.texts[3].top_left, (Vec2{0, 20}));
}

TEST(CanvasText, WrapsBetweenWordsOrElseLetters) {
  RecordingCanvas canvas;
  const takt::TextStyle style{.size = 2, .wrap = 7};
  EXPECT_THAT(canvas.text_lines("one two  three\n\n  a b \nabcdefghij k", style),
              ElementsAre("one two", "three", "", "  a b", "abcdefg", "hij k"));
  EXPECT_THAT(canvas.text_lines("äöüß", style), ElementsAre("äöü", "ß"));
  EXPECT_THAT(canvas.text_lines("ab", {.wrap = 0}), ElementsAre("a", "b"));
  EXPECT_EQ(canvas.text_lines(std::string(1000, 'x'), {.size = 2, .wrap = 100}).size(), 10U);
  EXPECT_EQ(canvas.text_size("one two three", style), (Vec2{7, 5}));
}

TEST(CameraView, KeepsWithinItsLimitsAndFindsTheMouse) {
  Camera camera{{100, 50}};
  EXPECT_EQ(camera.to_world({3, 4}), (Vec2{3, 4}));
  camera.zoom.teleport(2);
  camera.position.teleport({990, -70});
  camera.limits = Rect{0, 0, 1000, 15};
  EXPECT_EQ(camera.visible(), (Rect{950, -5, 50, 25}));
  EXPECT_EQ(camera.to_world(takt::MouseInput{.x = 20, .y = 10}), (Vec2{960, 0}));
  camera.zoom.teleport(0);
  EXPECT_ERROR(static_cast<void>(camera.visible()), "zoom must be above 0");
  EXPECT_ERROR(Camera{Vec2{}}, "Game::size");
}

TEST(CameraView, DrawsOnlyInItsHalfOfASplitScreen) {
  RecordingCanvas canvas;
  canvas.set_size({200, 50});
  const auto view = canvas.view(Camera{{100, 50}, {100, 0}});
  canvas.rect({-30, 0, 40, 10}, {});
  EXPECT_EQ(bounds(canvas), (Rect{100, 0, 10, 10}));
}

takt::Task<> pan(Camera& camera) {
  for (;; co_await takt::next_frame()) camera.position.set(camera.position.get() + Vec2{8, 0});
}

TEST(CameraView, MovesBetweenFrames) {
  takt::World world;
  auto& camera = world.make<Camera>(Vec2{100, 50});
  world.spawn(pan, camera);
  world.step();
  EXPECT_EQ(camera.visible({1, 0.25F}).x, 2);
}

takt::Task<> roll_late(double& number) {
  co_await takt::wait_frames(35);
  number = takt::random();
}

TEST(CameraView, TwoShakesOfWhichOneIsCancelledLeaveNothingBehind) {
  std::array<takt::World, 3> worlds;  // with no shake, one and two
  std::array<Camera*, 3> cameras{};
  std::array<double, 3> numbers{};
  for (std::size_t i = 0; i < 3; ++i) {
    cameras[i] = &worlds[i].make<Camera>(Vec2{100, 50});
    worlds[i].spawn(pan, *cameras[i]);
    worlds[i].spawn(roll_late, numbers[i]);
    if (i > 0) worlds[i].spawn(&Camera::shake, cameras[i], 4.0F, 0.5s);
  }
  const takt::TaskHandle second = worlds[2].spawn(&Camera::shake, cameras[2], 9.0F, 1s);
  for (int frame = 1; frame <= 40; ++frame) {
    if (frame == 10) second.cancel();
    for (takt::World& world : worlds) world.step();
    const auto shown = [&](std::size_t i) { return cameras[i]->visible({frame, 1}); };
    EXPECT_EQ(shown(1) == shown(0), frame > 30) << frame;
    EXPECT_EQ(shown(2) == shown(1), frame >= 10) << frame;
    EXPECT_NEAR(shown(1).x, shown(0).x, 4);
    EXPECT_EQ(cameras[2]->visible(), cameras[0]->visible());
  }
  EXPECT_GT(numbers[0], 0);
  EXPECT_EQ(numbers[2], numbers[0]);
}

struct Label {
  const char* name;
  void draw(takt::Canvas& canvas) const { canvas.text(name, {}); }
};

TEST(ActorsDrawing, OldestFirstIgnoresReusedSlots) {
  takt::World world;
  auto& actors = world.make<takt::Actors<Label>>();
  const auto a = actors.add(Label{"a"});
  actors.add(Label{"b"});
  actors.remove(a);
  world.step();
  actors.add(Label{"c"});
  RecordingCanvas canvas;
  actors.draw(canvas);
  actors.draw_oldest_first(canvas);
  EXPECT_EQ(words(canvas), "c|b|b|c");
}

struct Fade : takt::Scene<> {
  takt::Task<> run() override { co_await takt::wait_frames(2); }
  void draw(takt::Canvas& canvas) const override {
    canvas.fill({});
    canvas.text("fade", {});
  }
};

struct Title : takt::Scene<> {
  void draw(takt::Canvas& canvas) const override { canvas.text("title", {}); }
};

template <bool leaves>
struct Fight : takt::Scene<> {
  takt::Task<> run() override {
    co_await scenes().template ask<Fade>();
    if (leaves) scenes().template replace<Title>();
    co_await takt::forever();
  }
  void draw(takt::Canvas& canvas) const override { canvas.text("fight", {}); }
};

template <class First>
std::vector<std::string> pictures() {
  takt::Game game;
  game.scenes.add<First>("first");
  takt::Simulation simulation{game};
  std::vector<std::string> seen;
  for (int frame = 0; frame < 5; ++frame) {
    simulation.step();
    RecordingCanvas canvas;
    simulation.draw(canvas);
    seen.push_back(words(canvas));
    EXPECT_EQ(canvas.corners.size(), seen.back() == "fade" ? 6U : 0U);
  }
  return seen;
}

TEST(AskedPicture, StaysUntilTheAskerHasHadItsTurn) {
  EXPECT_THAT(pictures<Fight<true>>(), ElementsAre("fade", "fade", "fade", "fade", "title"));
  EXPECT_THAT(pictures<Fight<false>>(), ElementsAre("fade", "fade", "fade", "fade", "fight"));
}

}  // namespace drawing_test
