#include <string>

#include "pong/table.hpp"

namespace pong {
namespace {

using takt::Align;
using takt::Rect;
using takt::rgb;

constexpr takt::Color night = rgb(0x0d1220);
constexpr takt::Color gold = rgb(0xffc94d);
constexpr takt::Color dull = rgb(0x8a94b8);
constexpr std::array sides{rgb(0x5cd6ff), rgb(0xff6b8e)};

}  // namespace

void draw(const Table& table, takt::Canvas& canvas) {
  canvas.fill(night);
  for (int dash = 0; dash < 18; ++dash)
    canvas.rect({478, 7 + (30 * static_cast<float>(dash)), 4, 16}, rgb(0x27304d));
  canvas.ring(table_size / 2, 70, 3, rgb(0x27304d));

  for (std::size_t side = 0; side < 2; ++side) {
    const Paddle& paddle = table.paddles[side];
    const Vec2 place = paddle.position.at(canvas.moment());
    canvas.text(std::to_string(paddle.score), {side == 0 ? 390.0F : 570.0F, 20},
                {72, sides[side].faded(0.7F), Align::center});
    canvas.glow(place, 90 + (60 * paddle.flash), sides[side].faded(0.2F + (0.5F * paddle.flash)));
    canvas.rounded_rect(Rect::around(place, paddle_size), 6, sides[side]);
  }

  const Vec2 ball = table.ball.at(canvas.moment());
  for (int step = 1; step <= 8; ++step) {
    const float age = static_cast<float>(step) / 9;
    canvas.circle(ball - table.velocity * (age * 0.07F), ball_radius * (1 - (age / 2)),
                  gold.faded(0.3F * (1 - age)));
  }
  canvas.glow(ball, 40, gold.faded(0.4F));
  canvas.circle(ball, ball_radius, rgb(0xfff4e0));
  if (table.countdown > 0) canvas.ring(ball, 30, 5, gold, static_cast<float>(table.countdown) / 3);
}

void draw_choice(takt::Canvas& canvas, std::string_view title, std::span<const std::string_view> options,
                 std::size_t chosen, std::string_view hint) {
  canvas.fill(night.faded(0.6F));
  canvas.rounded_rect(Rect::around({480, 280}, {680, 320}), 18, rgb(0x161d33));
  canvas.text(title, {480, options.empty() ? 220.0F : 140.0F}, {56, gold, Align::center});
  for (std::size_t i = 0; i < options.size(); ++i) {
    const float top = (options.size() > 3 ? 214.0F : 238.0F) + (46 * static_cast<float>(i));
    if (i == chosen) canvas.rounded_rect({330, top - 6, 300, 42}, 10, rgb(0x2d3a63));
    canvas.text(options[i], {480, top}, {24, i == chosen ? takt::Color{} : dull, Align::center});
  }
  canvas.text(hint, {480, 398}, {15, dull, Align::center});
}

}  // namespace pong
