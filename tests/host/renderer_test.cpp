#include "graphics/renderer.hpp"

#include <gmock/gmock.h>

#include <functional>
#include <set>
#include <string>

#include "input/resting_pointer.hpp"
#include "support/errors.hpp"
#include "support/scratch_file.hpp"
#include "takt/camera.hpp"
#include "takt/scene.hpp"

namespace renderer_test {

using takt::Canvas;
using takt::Rect;
using takt::rgb;
using takt::host::Surface;

constexpr takt::ImageId sheet{0};

struct Painted : takt::Scene<> {
  static inline std::function<void(Canvas&)> paint;
  void draw(Canvas& canvas) const override { paint(canvas); }
};

Surface blank(int width, int height) {
  return Surface{SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888)};
}

struct Rendering : testing::Test {
  Rendering() { game.scenes.add<Painted>("painted"); }

  void draw(int width, int height, std::function<void(Canvas&)> paint) {
    Painted::paint = std::move(paint);
    screen = blank(width, height);
    const takt::host::Resource<SDL_Renderer, SDL_DestroyRenderer> target{
        SDL_CreateSoftwareRenderer(screen.get())};
    takt::host::Renderer renderer{target.get(), game, TAKT_FONT};
    renderer.draw(takt::Simulation{game}, 1, {0, 0, width, height});
    SDL_RenderFlush(target.get());
  }

  [[nodiscard]] Uint32 pixel(int x, int y) const {
    return static_cast<const Uint32*>(screen->pixels)[y * screen->w + x] & 0xFFFFFFU;
  }

  [[nodiscard]] int count(Uint32 color) const {
    int sum = 0;
    for (int i = 0; i < screen->w * screen->h; ++i) sum += pixel(i, 0) == color ? 1 : 0;
    return sum;
  }

  // Red, with a green part.
  void make_sheet(int width, int height, SDL_Rect green) {
    const Surface image = blank(width, height);
    SDL_FillRect(image.get(), nullptr, 0xFF0000);
    SDL_FillRect(image.get(), &green, 0x00FF00);
    SDL_SaveBMP(image.get(), file.path.c_str());
    game.images[sheet] = file.path;
  }

  takt::Game game{.size{100, 50}};
  ScratchFile file;
  Surface screen;
};

TEST_F(Rendering, CellsByDivisionAndCoordinatesPastTheImageDraw) {
  make_sheet(1000, 4, {0, 0, 1000, 4});
  draw(100, 50, [](Canvas& canvas) {
    const float cell = 1000.0F / 7;
    for (const float i : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F})
      canvas.sprite(sheet, {i * 10, 0, 10, 10}, {.source = Rect{i * cell, 0, cell, 4}});
    canvas.sprite(sheet, {0, 20, 20, 10}, {.source = Rect{900, 0, 200, 4}});
    const std::array<takt::Vertex, 3> past{
        {{{50, 20}, {}, {-1, 0}}, {{70, 20}, {}, {0.9F, 0}}, {{50, 40}, {}, {0, 3}}}};
    canvas.triangles(past, std::array{0, 1, 2}, sheet);
  });
  EXPECT_EQ(pixel(69, 5), 0x00FF00U);
  EXPECT_EQ(pixel(9, 25), 0x00FF00U);
  EXPECT_EQ(pixel(10, 25), 0U);
  EXPECT_EQ(pixel(52, 22), 0x00FF00U);
}

TEST_F(Rendering, TilesMeetInAWindowOfAnOddSize) {
  make_sheet(41, 41, {1, 1, 10, 10});
  for (const int height : {37, 75, 101}) {
    draw(2 * height, height, [](Canvas& canvas) {
      const auto scrolled = canvas.transform({.offset{-3.3F, -0.5F}});
      for (int tile = 0; tile < 66; ++tile) {
        const int row = tile / 11;
        canvas.sprite(sheet, {static_cast<float>(tile % 11 * 10), static_cast<float>(row * 10), 10, 10},
                      {.source = Rect{1, 1, 10, 10}});
      }
    });
    EXPECT_EQ(count(0x00FF00), 2 * height * height) << height;
  }
}

TEST_F(Rendering, SpritesInALargeBatchShowOnlyTheirOwnCell) {
  make_sheet(41, 41, {1, 1, 10, 10});
  draw(150, 75, [](Canvas& canvas) {
    std::vector<takt::Vertex> vertices;
    std::vector<int> indices;
    for (int sprite = 0; sprite < 600; ++sprite) {
      const takt::Vec2 at{static_cast<float>(sprite % 7) * 13.3F, 5.5F};
      for (const takt::Vec2 corner : {takt::Vec2{0, 0}, {10, 0}, {0, 10}, {10, 0}, {10, 10}, {0, 10}}) {
        indices.push_back(static_cast<int>(vertices.size()));
        vertices.push_back({at + corner, {}, (corner + takt::Vec2{1, 1}) / 41});
      }
    }
    canvas.triangles(vertices, indices, sheet);
  });
  EXPECT_EQ(count(0xFF0000), 0);
  EXPECT_EQ(count(0x00FF00), 7 * 15 * 15);
}

TEST_F(Rendering, AnImageWiderThanAnyTextureIsShown) {
  make_sheet(40'000, 1, {20'000, 0, 20'000, 1});
  draw(100, 50, [](Canvas& canvas) { canvas.sprite(sheet, {-19'950, 0, 40'000, 50}); });
  EXPECT_EQ(pixel(10, 25), 0xFF0000U);
  EXPECT_EQ(pixel(90, 25), 0x00FF00U);
}

TEST_F(Rendering, ALargeSpriteTurns) {
  make_sheet(2000, 2, {1000, 0, 1000, 2});
  draw(200, 100,
       [](Canvas& canvas) { canvas.sprite(sheet, Rect::around({50, 25}, {900, 900}), {.turns = 0.25F}); });
  EXPECT_EQ(count(0), 0);
  EXPECT_EQ(pixel(100, 10), 0xFF0000U);
  EXPECT_EQ(pixel(100, 90), 0x00FF00U);
}

TEST_F(Rendering, EachKindOfPngHasItsTransparency) {
  // After the signature. Each has a pixel of the grey 0x88, and a transparent one.
  const std::array<std::string, 5> kinds{
      // grey
      "0000000d4948445200000002000000010800000000d14920560000000274524e530007e8f7589b0000000b4944"
      "4154789c63e8600700011a00900935c8fc0000000049454e44ae426082",
      // grey of 4 bits
      "0000000d494844520000000200000001040000000014b9cd570000000274524e530003ef9a9c820000000a4944"
      "4154789c6368060000850084d4b173a10000000049454e44ae426082",
      // grey of 16 bits
      "0000000d494844520000000200000001100000000081d9fc150000000274524e53010281869d550000000d4944"
      "4154789c63e8e86064020003c10114c4fb6f220000000049454e44ae426082",
      // grey with alpha
      "0000000d49484452000000020000000108040000005e2bb7010000000d49444154789c63e8f8cfc90000053401"
      "917b54529e0000000049454e44ae426082",
      // colour of 16 bits
      "0000000d49484452000000020000000110020000002bd0349e0000000674524e53010201020102931764320000"
      "000f49444154789c63e8000346261004001e73033a4b16aaf50000000049454e44ae426082",
  };
  for (const std::string& hex : kinds) {
    std::string bytes = "\x89PNG\r\n\x1a\n";
    for (std::size_t i = 0; i < hex.size(); i += 2)
      bytes += static_cast<char>(std::stoi(hex.substr(i, 2), nullptr, 16));
    const ScratchFile png{bytes};
    game.images[sheet] = png.path;
    draw(100, 50, [](Canvas& canvas) {
      canvas.fill(rgb(0x0000FF));
      canvas.sprite(sheet, {0, 0, 2, 1});
    });
    EXPECT_NEAR(pixel(0, 0), 0x888888, 0x010101) << hex;
    EXPECT_EQ(pixel(1, 0), 0x0000FFU) << hex;

    const ScratchFile cut{bytes.substr(0, 40)};
    game.images[sheet] = cut.path;
    EXPECT_ERROR(draw(1, 1, {}), "cannot be loaded as an image");
  }
}

TEST_F(Rendering, ALineWiderThanAnyTextureShowsItsVisiblePart) {
  for (const takt::Align align : {takt::Align::left, takt::Align::center, takt::Align::right}) {
    draw(100, 50, [=](Canvas& canvas) {
      canvas.text(std::string(50'000, 'H'), {50, 0}, {.size = 40, .align = align});
    });
    EXPECT_GT(count(0xFFFFFF), 300);
  }
}

TEST_F(Rendering, AClipCutsShapesAndLettersAndThenEnds) {
  draw(200, 100, [](Canvas& canvas) {
    {
      const auto clip = canvas.clip({10, 10, 20, 10});
      canvas.fill(rgb(0xFF0000));
      canvas.text("HHHH", {}, {.size = 30});
    }
    canvas.rect({90, 40, 5, 5}, rgb(0x0000FF));
  });
  EXPECT_EQ(count(0), 200 * 100 - 800 - 100);
  EXPECT_GT(count(0xFFFFFF), 100);
}

TEST_F(Rendering, IntegerScalingLeavesABorder) {
  game.integer_scaling = true;
  draw(290, 140, [](Canvas& canvas) { canvas.fill({}); });
  EXPECT_EQ(count(0xFFFFFF), 200 * 100);
  EXPECT_EQ(pixel(45, 20), 0xFFFFFFU);
  draw(50, 25, [](Canvas& canvas) { canvas.rect({50, 0, 50, 50}, {}); });
  EXPECT_EQ(count(0xFFFFFF), 25 * 25);
}

TEST_F(Rendering, EachFontHasItsOwnWidthsAndAMissingOneIsNamed) {
  game.fonts[takt::FontId{1}] = std::filesystem::path{TAKT_FONT}.replace_filename("DejaVuSansMono.ttf");
  draw(100, 50, [](Canvas& canvas) {
    EXPECT_GT(canvas.text_size("iiii", {.font = takt::FontId{1}}).x, 1.5F * canvas.text_size("iiii").x);
    EXPECT_ERROR(canvas.text("a", {}, {.font = takt::FontId{2}}), "no font 2. Add it to Game::fonts");
  });
  game.fonts[takt::FontId{1}] = "absent.ttf";
  EXPECT_ERROR(draw(1, 1, {}), "absent.ttf: cannot be loaded as a font");
}

TEST(RestingPointer, IsReportedAnewWhenTheWindowGrowsOrMoves) {
  const auto window = [](Uint8 what, int x, int y) {
    return SDL_Event{.window{SDL_WINDOWEVENT, 0, 0, what, 0, 0, 0, x, y}};
  };
  takt::host::RestingPointer pointer{{100, 100}};
  EXPECT_FALSE(pointer.missed_motion(window(SDL_WINDOWEVENT_SIZE_CHANGED, 9, 9)));
  EXPECT_FALSE(pointer.missed_motion({.motion{SDL_MOUSEMOTION, 0, 0, 0, 0, 30, 40, 5, 5}}));
  const SDL_Event grown =
      pointer.missed_motion(window(SDL_WINDOWEVENT_SIZE_CHANGED, 9, 9)).value_or(SDL_Event{});
  EXPECT_EQ(grown.motion.x, 30);
  EXPECT_EQ(grown.motion.xrel, 0);
  EXPECT_EQ(pointer.missed_motion(window(SDL_WINDOWEVENT_MOVED, 0, 10)).value_or(SDL_Event{}).motion.y, 130);
}

TEST_F(Rendering, NoLineStartsWithAJapaneseFullStop) {
  game.fallback_fonts = {"/usr/share/fonts/opentype/ipafont-gothic/ipag.ttf"};
  std::vector<std::string_view> lines;
  draw(100, 50, [&](Canvas& canvas) { lines = canvas.text_lines("日本語。です", {.size = 10, .wrap = 35}); });
  EXPECT_THAT(lines, testing::ElementsAre("日本", "語。で", "す"));
}

TEST_F(Rendering, LightsAddAndShadowsMultiplyByTheirOpacity) {
  make_sheet(4, 4, {0, 0, 4, 4});
  draw(100, 50, [](Canvas& canvas) {
    canvas.fill(rgb(0x804020));
    {
      const auto light = canvas.blend(takt::Blend::add);
      canvas.rect({0, 0, 10, 10}, rgb(0x102030));
    }
    const auto shadow = canvas.blend(takt::Blend::multiply);
    canvas.sprite(sheet, {10, 0, 10, 10});
    canvas.sprite(sheet, {20, 0, 10, 10}, {.tint{.alpha = 0}});
    canvas.text("o", {40, 0}, {.size = 30});
  });
  EXPECT_EQ(pixel(5, 5), 0x906050U);
  EXPECT_EQ(pixel(15, 5), 0x004000U);
  EXPECT_EQ(pixel(25, 5), 0x804020U);
  for (int x = 40; x < 70; ++x) EXPECT_NEAR(pixel(x, 20) >> 16U, 0x80, 1) << x;
}

TEST_F(Rendering, StillThingsKeepTheirDistanceUnderAMovingCamera) {
  std::set<int> gaps;
  for (int step = 0; step < 12; ++step) {
    draw(142, 71, [&](Canvas& canvas) {
      takt::Camera camera{canvas.size()};
      camera.position.teleport({50 + (0.23F * static_cast<float>(step)), 25});
      const auto view = canvas.view(camera);
      canvas.rect({20, 0, 11, 1}, rgb(0x00FF00));
    });
    gaps.insert(count(0x00FF00));
  }
  EXPECT_EQ(gaps.size(), 1);
}

TEST_F(Rendering, ACaretStandsAtTheLeftOfHebrewThatWasJustTyped) {
  const auto caret_at = [&](std::size_t byte) {
    draw(100, 50, [&](Canvas& canvas) {
      canvas.text("אב", {10, 0}, {.size = 24, .cursor = takt::TextCursor{byte, byte}});
    });
    int x = 0;
    while (x < 100 && pixel(x, 29) == 0) ++x;
    return x;
  };
  EXPECT_EQ(caret_at(4), 10);
  EXPECT_THAT(caret_at(2), testing::AllOf(testing::Gt(15), testing::Lt(caret_at(0))));
}

}  // namespace renderer_test
