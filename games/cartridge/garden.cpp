#include <algorithm>
#include <cmath>

#include "cartridge/state.hpp"

namespace cartridge {
namespace {

using namespace std::chrono_literals;
using takt::Action;
using takt::Task;
using takt::Tone;

Task<> walk(Console& console, const takt::Controls& input) {
  for (;; co_await takt::next_frame())
    console.robot = std::clamp(console.robot + input.movement().x, 4.0F, 156.0F);
}

// One of these for each key, so held keys sound together.
Task<> play_key(Console& console, std::size_t key, const takt::Controls& input, takt::Audio& audio) {
  constexpr std::array<float, keys.size()> pitches{261.63F, 293.66F, 329.63F, 392.00F, 440.00F};
  for (;;) {
    co_await input[keys[key]].held();
    const takt::Note note{audio, Tone{.hertz = pitches[key], .volume = 0.35F}};
    console.sounding[key] = true;
    const auto silence = takt::defer([&] { console.sounding[key] = false; });
    co_await takt::until([&] { return !input[keys[key]].held(); });
  }
}

Task<> hear_chords(Console& console) {
  for (;; co_await takt::next_frame()) console.chord.set(std::ranges::count(console.sounding, true) >= 2);
}

Task<> fly(Console& console, takt::Audio& audio) {
  Vec2& seed = console.seed.emplace(Vec2{console.robot, ground - 8});
  const auto spent = takt::defer([&] { console.seed.reset(); });
  const float reach = console.big_seeds ? 8 : 5;
  for (bool hit = false; !hit && seed.y > -4; co_await takt::next_frame()) {
    seed.y -= console.big_seeds ? 1.2F : 2.4F;
    console.pests.remove_if([&](const Pest& pest) {
      if (takt::length(pest.position - seed) > reach) return false;
      console.puffs.add(pest.position);
      audio.play(takt::Clip{pop});
      return hit = true;
    });
  }
}

// The gun waits for its seed, so there is never a second. A press just before it is back still counts.
Task<> gun(Console& console, takt::Controls& input, takt::Audio& audio) {
  for (;;) {
    co_await takt::until([&] { return input[Action::confirm].consume_press(6); });
    audio.play(
        Tone{.hertz = 900, .seconds = 0.12F, .wave = takt::Wave::square, .volume = 0.2F, .slide = -600});
    co_await fly(console, audio);
  }
}

Task<> march(Pest& pest) {
  for (;;) {
    co_await takt::every_nth(pest.period);
    if (pest.position.x >= 154 || pest.position.x <= 6) pest.heading = pest.position.x <= 6 ? 1 : -1;
    pest.position.x += pest.heading;
  }
}

Task<> roam(Pest& pest) {
  for (;;) co_await pest.legs.claim(0, march(pest));
}

Task<> dance(Pest& pest, const takt::Signal<bool>& chord) {
  co_await takt::any(takt::until([&] { return !chord.get(); }), takt::toggle(pest.hopping, 150ms));
}

// A chord takes the legs from `roam`.
Task<> listen(Pest& pest, const takt::Signal<bool>& chord) {
  for (;;) {
    co_await takt::until(chord);
    co_await pest.legs.claim(1, dance(pest, chord));
  }
}

Task<> waves(Console& console) {
  for (console.wave = 1; console.wave <= 3; ++console.wave) {
    for (int i = 0; i < 2 + (2 * console.wave); ++i) {
      const bool moth = i % 2 == 0;
      const auto x = static_cast<float>(takt::random(8, 152));
      const auto handle = console.pests.add(Vec2{x, moth ? 13.0F + static_cast<float>(2 * i) : 41.0F},
                                            moth ? 2 : 4, x < 80 ? 1.0F : -1.0F);
      Pest& pest = *console.pests.get(handle);
      console.pests.scope_of(handle)->spawn(roam, pest);
      console.pests.scope_of(handle)->spawn(listen, pest, console.chord);
    }
    co_await takt::until([&] { return console.pests.empty(); });
    co_await takt::wait(1s);
  }
}

}  // namespace

Task<> tend_garden(Console& console, takt::Controls& input, takt::Audio& audio) {
  takt::Scope instrument;
  for (std::size_t key = 0; key < keys.size(); ++key) instrument.spawn(play_key, console, key, input, audio);
  instrument.spawn(hear_chords, console);
  co_await takt::any(walk(console, input), gun(console, input, audio), waves(console));
}

}  // namespace cartridge
