#include "unseen.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <string>
#include <takt/gameplay.hpp>

namespace explorer_benchmark {
namespace {

using takt::Action;
using takt::Canvas;
using takt::rgb;
using takt::Task;
using takt::Vec2;

// It fails at a length of 20.
struct Snake final : takt::Scene<> {
  void update() override {
    const Vec2 wish = input().movement();
    if ((wish.x == 0) != (wish.y == 0) && dot(wish, heading) == 0) heading = wish;
    if (takt::frame() % 6 != 0) return;
    const Vec2 head = body.front() + heading;
    if (!takt::Rect{0, 0, 24, 13}.contains(head) || std::ranges::count(body, head) > 0) {
      body = {{5, 5}};
      return;
    }
    body.push_front(head);
    if (head != apple) return body.pop_back();
    apple = {static_cast<float>(takt::random(0, 23)), static_cast<float>(takt::random(0, 12))};
    if (body.size() == 20) throw takt::Error{"The snake is too long."};
  }
  void draw(Canvas& canvas) const override {
    for (const Vec2 part : body) canvas.rect({part.x * 40, part.y * 40, 38, 38}, rgb(0x40c040));
    canvas.circle((apple * 40) + Vec2{20, 20}, 15, rgb(0xe04040));
  }

  std::deque<Vec2> body{{5, 5}};
  Vec2 heading{1, 0};
  Vec2 apple{15, 8};
};

// It fails at a soft landing on the pad beyond the mountain.
struct Lander final : takt::Scene<> {
  void update() override {
    const Vec2 thrust = fuel > 0 ? input().movement() * 0.05F : Vec2{};
    if (thrust != Vec2{}) --fuel;
    speed += thrust + Vec2{0, 0.02F};
    place += speed;
    const float ground = std::min(500.0F, 150 + (2 * std::abs(place.x - 500)));
    if (place.y < ground && place.y > 0 && place.x > 0 && place.x < 960) return;
    if (place.y >= 500 && std::abs(place.x - 850) < 25 && length(speed) < 0.6F)
      throw takt::Error{"No pad is there."};
    place = {80, 200};
    speed = {};
    fuel = 600;
  }
  void draw(Canvas& canvas) const override {
    canvas.polygon(std::array<Vec2, 3>{{{325, 500}, {500, 150}, {675, 500}}}, rgb(0x806040));
    canvas.circle(place, 8, rgb(0xffffff));
    canvas.rect({10, 10, static_cast<float>(fuel) / 3, 8}, rgb(0xffc000));
  }

  Vec2 place{80, 200};
  Vec2 speed;
  int fuel = 600;
};

// A menu of recipes, in which each takes three of the thing before. It fails at the first crown.
struct Workshop final : takt::Scene<> {
  static constexpr std::array things{"ore", "bar", "wire", "chain", "crown"};

  void update() override {
    if (input()[Action::down].pressed()) row = (row + 1) % things.size();
    if (input()[Action::up].pressed()) row = (row + things.size() - 1) % things.size();
    if (input()[Action::left].pressed()) stock[row] = 0;
    if (!input()[Action::confirm].pressed() || stock[row] == 5 || (row > 0 && stock[row - 1] < 3)) return;
    if (row > 0) stock[row - 1] -= 3;
    ++stock[row];
    if (stock.back() > 0) throw takt::Error{"The crown has no picture."};
  }
  void draw(Canvas& canvas) const override {
    for (std::size_t each = 0; each < things.size(); ++each)
      canvas.text(things[each] + (": " + std::to_string(stock[each])), {100, 40 * static_cast<float>(each)});
    canvas.circle({80, 10 + (40 * static_cast<float>(row))}, 5, rgb(0xffffff));
  }

  std::array<int, things.size()> stock{};
  std::size_t row = 0;
};

// A ring road, where the verge stops the car. It fails in the fourth lap.
struct Racer final : takt::Scene<> {
  void enter() override { takt::watch("lap", lap); }
  void update() override {
    turns += input().movement().x / 120;
    speed = std::clamp(speed + (input()[Action::confirm].held() ? 0.05F : -0.05F), 0.0F, 4.0F);
    const Vec2 next = place + (takt::direction(turns) * speed);
    if (std::abs(length(next) - 220) > 25) {
      speed = 0;
      return;
    }
    if (next.y > 0 && (place.x < 0) != (next.x < 0)) lap += next.x < 0 ? -1 : 1;
    place = next;
    if (lap == 3) throw takt::Error{"There is no room for this lap's time."};
  }
  void draw(Canvas& canvas) const override {
    canvas.ring({480, 270}, 220, 50, rgb(0x606060));
    const auto moved = canvas.transform({place + Vec2{480, 270}, 1, turns});
    canvas.rect({-10, -5, 20, 10}, rgb(0xe04040));
  }

  Vec2 place{1, 220};
  float turns = 0;
  float speed = 0;
  int lap = 0;
};

// It draws nothing, and has only signals: a lift that fails with five aboard at the top, if its doors are
// open.
struct Lift final : takt::Scene<> {
  Task<> run() override {
    for (;; co_await takt::wait_frames(15)) {
      const auto key = co_await takt::any(input()[Action::up].pressed(), input()[Action::down].pressed(),
                                          input()[Action::confirm].pressed());
      if (key.index() < 2 && !open.get())
        floor.set(std::clamp(floor.get() + (key.index() == 0 ? 1 : -2), 0, 12));
      if (key.index() < 2) continue;
      open.set(!open.get());
      if (open.get()) continue;
      if (floor.get() == 12 && aboard.get() == 5) throw takt::Error{"The lift is too heavy."};
      aboard.set(floor.get() == 2 * aboard.get() ? aboard.get() + 1 : 0);
    }
  }

  takt::Signal<int> floor, aboard;
  takt::Signal<bool> open;
};

template <class Scene>
takt::Game game_with(const char* name) {
  return {.name = name, .scenes = takt::SceneList{}.add<Scene>(name)};
}

}  // namespace

std::vector<takt::Game> unseen_games() {
  return {game_with<Snake>("snake"), game_with<Lander>("lander"), game_with<Workshop>("workshop"),
          game_with<Racer>("racer"), game_with<Lift>("lift")};
}

}  // namespace explorer_benchmark
