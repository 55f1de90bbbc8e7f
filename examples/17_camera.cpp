// A level that is wider than the screen, drawn on a canvas of our own that only counts.
#include <takt/gameplay.hpp>
using namespace std::chrono_literals;

constexpr takt::Vec2 screen{320, 180};
constexpr takt::FontId serif{0};

struct Level : takt::Scene<> {
  takt::Camera camera{screen};
  takt::Smooth<takt::Vec2> hero{{20, 150}};

  void enter() override { camera.limits = takt::Rect{0, 0, 2000, 180}; }

  void update() override {
    hero.set(hero.get() + input().movement() * 2);
    camera.position.set(hero.get());
    if (input()[takt::Action::confirm].pressed()) scope().spawn(&takt::Camera::shake, &camera, 4.0F, 300ms);
  }

  void draw(takt::Canvas& canvas) const override {
    canvas.fill(takt::rgb(0x102030));
    {
      const auto view = canvas.view(camera);  // to the end of this block, in the level's units
      canvas.circle(hero.at(canvas.moment()), 8, takt::rgb(0xffcc00));
    }
    draw_sign(canvas);
  }

  static void draw_sign(takt::Canvas& canvas) {
    const auto tilt = canvas.transform({.offset{200, 20}, .turns = 0.02F});
    const char* words = "The tower lies to the east. Mind the gaps.";
    const takt::TextStyle style{.size = 10, .font = serif, .wrap = 100};
    const takt::Vec2 room = canvas.text_size(words, style);
    canvas.rect({-4, -4, room.x + 8, room.y + 8}, takt::rgb(0x604020));
    canvas.text(words, {0, 0}, style);
  }
};

struct Counter final : takt::Canvas {
  float text_width(std::string_view line, float size) override {
    return size / 2 * static_cast<float>(line.size());
  }
  takt::Vec2 image_size(takt::ImageId /*image*/) override { return {16, 16}; }
  void draw_triangles(std::span<const takt::Vertex> /*vertices*/, std::span<const int> /*indices*/,
                      std::optional<takt::ImageId> /*image*/) override {
    ++batches;
  }
  void draw_text(std::string_view /*line*/, takt::Vec2 /*top_left*/, float /*size*/,
                 takt::Color /*color*/) override {}

  int batches = 0;
};

int main() {
  takt::Game game{.size = screen};
  game.scenes.add<Level>("level");
  takt::Simulation simulation{game};
  simulation.step();
  Counter canvas;
  simulation.draw(canvas);
  return canvas.batches == 3 ? 0 : 1;
}
