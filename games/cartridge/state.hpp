#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "takt/audio.hpp"
#include "takt/canvas.hpp"
#include "takt/controls.hpp"
#include "takt/toolkit.hpp"

// Positions are in the console's pixels, of which the screen has 160 by 90.

namespace cartridge {

using takt::Vec2;

inline constexpr takt::ImageId sprites{0};
inline constexpr takt::ClipId pop{0};
inline constexpr std::array<takt::Action, 5> keys{{{0, "do"}, {1, "re"}, {2, "mi"}, {3, "so"}, {4, "la"}}};
inline constexpr float ground = 66;

struct TextBox {
  std::string_view text;
  std::size_t typed = 0;
  bool more = false;  // the blinking marker
  std::array<std::string_view, 2> options{};
  std::size_t chosen = 0;
};

struct Pest {
  Vec2 position;
  int period = 2;  // it moves in every frame whose number is a multiple of this
  float heading = 1;
  bool hopping = false;
  takt::Exclusive legs{};
};

struct Puff {
  takt::Task<> run() { co_await takt::tween(age, 1, std::chrono::milliseconds{400}, takt::ease::out_cubic); }
  void draw(takt::Canvas& canvas) const;

  Vec2 position;
  float age = 0;
};

struct Console {
  Console();

  float robot = -8;  // its x
  float owl = -12;   // its y
  std::optional<TextBox> box;
  bool armed = false;
  bool big_seeds = false;

  takt::Actors<Pest> pests;
  takt::Actors<Puff> puffs;
  std::optional<Vec2> seed;
  std::array<bool, keys.size()> sounding{};
  takt::Signal<bool> chord;
  int wave = 0;
};

takt::Task<> cutscene(Console& console, const takt::Controls& input, takt::Audio& audio);
takt::Task<> say(Console& console, std::string_view text, const takt::Controls& input, takt::Audio& audio);

/// Ends when the last wave of pests is gone.
takt::Task<> tend_garden(Console& console, takt::Controls& input, takt::Audio& audio);

void draw(const Console& console, takt::Canvas& canvas, std::string_view hint);

}  // namespace cartridge
