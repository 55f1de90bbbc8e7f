#include "cartridge/game.hpp"
#include "cartridge/state.hpp"
#include "digest.hpp"
#include "paused.hpp"
#include "takt/scene.hpp"

namespace cartridge {
namespace {

using takt::Action;
using takt::Task;

std::uint64_t digest(const Console& console) {
  games::Digest sum;
  sum.add(console.owl, console.armed, console.big_seeds, console.seed.value_or(Vec2{}));
  if (console.box)
    sum.add(console.box->text.size(), console.box->typed, console.box->more, console.box->chosen);
  for (const Pest& pest : console.pests) sum.add(pest.position, pest.heading, pest.hopping);
  for (const Puff& puff : console.puffs) sum.add(puff.position, puff.age);
  for (const bool key : console.sounding) sum.add(key);
  return sum.value();
}

class Garden final : public takt::Scene<> {
  void handle_input() override {
    if (console_.armed && input()[Action::pause].pressed()) scenes().push<games::Paused>();
  }

  Task<> run() override {
    co_await takt::skippable(input()[Action::pause].pressed(), cutscene(console_, input(), audio()));
    for (;;) {
      input().clear_buffer();
      co_await tend_garden(console_, input(), audio());
      co_await takt::tween(console_.owl, 30, std::chrono::seconds{1}, takt::ease::out_back);
      co_await say(console_, "Hoo! All clear. Once more?", input(), audio());
      co_await takt::tween(console_.owl, -12, std::chrono::seconds{1}, takt::ease::in_back);
    }
  }

  void draw(takt::Canvas& canvas) const override {
    cartridge::draw(
        console_, canvas,
        console_.armed ? "Arrows walk    Space shoots    Z X C V B play" : "Space goes on    Esc skips");
  }

  Console console_;
};

}  // namespace

Console::Console() {
  takt::watch("robot.x", robot);
  takt::watch("armed", armed);
  takt::watch("chord", chord);
  takt::watch("wave", wave);
  takt::watch("pests", [this] { return pests.size(); });
  takt::watch("seed.flying", [this] { return seed.has_value(); });
  takt::watch("digest", [this] { return digest(*this); });
}

takt::Game game() {
  using takt::Key;
  using takt::PadButton;
  takt::Game game{.name = "cartridge",
                  .images = {{sprites, "assets/cartridge/sprites.png"}},
                  .clips = {{pop, "assets/cartridge/pop.wav"}}};
  game.scenes.add<Garden>("garden");
  constexpr std::array keyboard{Key::z, Key::x, Key::c, Key::v, Key::b};
  constexpr std::array pad{PadButton::left_shoulder, PadButton::x, PadButton::y, PadButton::b,
                           PadButton::right_shoulder};
  for (std::size_t i = 0; i < keys.size(); ++i)
    game.bindings.bind(keys[i], keyboard[i]).bind(keys[i], pad[i]);
  return game;
}

}  // namespace cartridge
