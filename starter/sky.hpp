// The stars, the basket and the "game over" screen.
#pragma once

#include <algorithm>
#include <string>
#include <takt/gameplay.hpp>
using namespace std::chrono_literals;

struct Sky {
  takt::Vec2 basket{480, 500};
  takt::Pool<takt::Vec2> stars;
  int caught = 0;
  int missed = 0;
};

inline takt::Task<> steer(Sky& sky, const takt::Controls& input) {
  for (;;) {
    sky.basket.x = std::clamp(sky.basket.x + (8 * input.movement().x), 50.0F, 910.0F);
    co_await takt::next_frame();
  }
}

inline takt::Task<> star(Sky& sky, takt::Audio& audio) {
  const auto handle = sky.stars.add(takt::random(50.0F, 910.0F), -20.0F);
  const auto vanish = takt::defer([&] { sky.stars.remove(handle); });
  takt::Vec2& position = *sky.stars.get(handle);

  co_await takt::tween(position.y, sky.basket.y, 2.5s, takt::ease::in_quad);
  const bool caught = takt::length(position - sky.basket) < 60;
  ++(caught ? sky.caught : sky.missed);
  audio.play(takt::Tone{.hertz = caught ? 880.0F : 110.0F});
}

inline takt::Task<> shower(Sky& sky, takt::Audio& audio) {
  takt::Scope falling;  // when the shower ends, so do its stars
  for (takt::Seconds gap = 2s;; gap = std::max<takt::Seconds>(gap * 0.95, 0.4s)) {
    falling.spawn(star, sky, audio);
    co_await takt::wait(gap);
  }
}

inline void draw_sky(const Sky& sky, takt::Canvas& canvas) {
  canvas.fill(takt::rgb(0x101830));
  for (const takt::Vec2& position : sky.stars) canvas.circle(position, 12, takt::rgb(0xffc94d));
  canvas.rounded_rect(takt::Rect::around(sky.basket, {100, 20}), 8, takt::rgb(0x5cf2b0));
  canvas.text("Caught " + std::to_string(sky.caught) + ", missed " + std::to_string(sky.missed), {20, 20});
}

struct GameOver : takt::Scene<> {
  takt::Task<> run() override { co_await input()[takt::Action::confirm].pressed(); }
  bool transparent() const override { return true; }
  void draw(takt::Canvas& canvas) const override {
    canvas.text("Space plays again", {480, 240}, {.size = 40, .align = takt::Align::center});
  }
};
