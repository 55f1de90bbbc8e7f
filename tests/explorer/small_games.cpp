#include "explorer/small_games.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <string_view>

namespace explorer_test {
namespace {

using takt::Action;
using takt::Controls;
using takt::Task;
using takt::Vec2;

Task<std::size_t> next_arrow(const Controls& input) {
  const auto arrow = co_await takt::any(input[Action::up].pressed(), input[Action::down].pressed(),
                                        input[Action::left].pressed(), input[Action::right].pressed());
  co_return arrow.index();
}

// Turn by turn, with dead ends: a crate in a corner stays there.
Task<> crates(Controls& input) {
  constexpr int width = 9;
  constexpr std::string_view room =
      "#########"
      "#   #   #"
      "#       #"
      "#  ## # #"
      "#.    # #"
      "#.#     #"
      "#.  #   #"
      "#########";
  constexpr std::array steps{-width, width, -1, 1};
  const auto tile = [&](int place) { return room[static_cast<std::size_t>(place)]; };
  int porter = 16;
  std::array boxes{20, 24, 50};
  takt::watch("porter.x", [&] { return porter % width; });
  takt::watch("porter.y", [&] { return porter / width; });
  for (const int& box : boxes) takt::watch("crate", box);
  takt::watch("won", [&] { return std::ranges::all_of(boxes, [&](int box) { return tile(box) == '.'; }); });
  for (;; co_await takt::next_frame()) {
    const std::size_t arrow = co_await next_arrow(input);
    const int ahead = porter + steps[arrow];
    if (tile(ahead) == '#') continue;
    if (const auto box = std::ranges::find(boxes, ahead); box != boxes.end()) {
      const int beyond = ahead + steps[arrow];
      if (tile(beyond) == '#' || std::ranges::count(boxes, beyond) > 0) continue;
      *box = beyond;
    }
    porter = ahead;
  }
}

// No place at all, and only the whole state matters.
Task<> hanoi(Controls& input) {
  std::array<std::size_t, 6> pegs{};  // of each disc, from the smallest
  for (const std::size_t& peg : pegs) takt::watch("disc", peg);
  takt::watch("won", [&] { return std::ranges::count(pegs, 2U) == std::ssize(pegs); });
  for (;; co_await takt::next_frame()) {
    const std::size_t from = co_await next_arrow(input);
    co_await takt::next_frame();
    const std::size_t to = co_await next_arrow(input);
    const auto disc = std::ranges::find(pegs, from);
    if (to < 3 && disc < std::ranges::find(pegs, to)) *disc = to;
  }
}

// One button, momentum, and back to the start at each touch.
Task<> glider(Controls& input) {
  Vec2 place{0, 250};
  takt::watch("glider", place);
  takt::watch("won", [&] { return place.x > 6000; });
  for (float fall = 0;; co_await takt::next_frame()) {
    fall = input[Action::confirm].pressed() ? -6 : fall + 0.35F;
    place += Vec2{3, fall};
    const int gate = static_cast<int>(place.x) / 300;
    const auto gap = static_cast<float>(130 + (gate * 97 % 240));
    const bool in_gate = static_cast<int>(place.x) % 300 > 240;
    if (place.y > 0 && place.y < 500 && (!in_gate || std::abs(place.y - gap) < 55)) continue;
    place = {0, 250};
    fall = 0;
  }
}

// Point and click: eight small things in order, and a wrong one starts it over.
Task<> attic(Controls& input) {
  int found = 0;
  takt::watch("found", found);
  takt::watch("won", [&] { return found == 8; });
  for (;; co_await takt::next_frame()) {
    co_await input[Action::confirm].pressed();
    const Vec2 click{static_cast<float>(input.mouse().x), static_cast<float>(input.mouse().y)};
    for (int thing = 0; thing < 8; ++thing) {
      const Vec2 place{static_cast<float>(80 + (thing * 310 % 800)), static_cast<float>(60 + (thing * 55))};
      if (takt::length(click - place) < 24) found = thing == found ? found + 1 : 0;
    }
  }
}

// Numbers only: buy where it is cheap, and pay for each journey.
Task<> trader(Controls& input) {
  constexpr std::array prices{10, 14, 7, 19};
  std::size_t town = 0;
  int gold = 30;
  int cargo = 0;
  takt::watch("town", town);
  takt::watch("gold", gold);
  takt::watch("cargo", cargo);
  takt::watch("won", [&] { return gold >= 1000; });
  for (;; co_await takt::next_frame()) {
    const std::size_t arrow = co_await next_arrow(input);
    if (arrow == 0 && gold >= prices[town] && cargo < 10) {
      gold -= prices[town];
      ++cargo;
    } else if (arrow == 1 && cargo > 0) {
      gold += prices[town] - 1;
      --cargo;
    } else if (arrow >= 2 && gold >= 5) {
      gold -= 5;
      town = (town + (arrow == 2 ? 3 : 1)) % prices.size();
    }
  }
}

// No watch tells how far the talk has come. Only the line at which it waits does.
Task<bool> riddles(const Controls& input) {
  const auto first = co_await next_arrow(input);  // g++ 12 needs a local here: see docs/limits.md
  if (first != 2) co_return false;
  co_await takt::wait_frames(20);
  if (co_await next_arrow(input) != 1) co_return false;
  co_await takt::wait_frames(20);
  if (co_await next_arrow(input) != 3) co_return false;
  co_await takt::wait_frames(20);
  if (co_await next_arrow(input) != 3) co_return false;
  co_await takt::wait_frames(20);
  if (co_await next_arrow(input) != 0) co_return false;
  co_await takt::wait_frames(20);
  if (co_await next_arrow(input) != 2) co_return false;
  co_await takt::wait_frames(20);
  if (co_await next_arrow(input) != 1) co_return false;
  co_await takt::wait_frames(20);
  co_return co_await next_arrow(input) == 3;
}

Task<> sphinx(Controls& input) {
  bool won = false;
  takt::watch("won", won);
  for (;; co_await takt::wait_frames(120)) won = co_await riddles(input);
}

// Two players, each with a door that the other's plate holds open.
Task<> partners(Controls& input) {
  std::array<float, 2> along{};
  takt::watch("first", along[0]);
  takt::watch("second", along[1]);
  takt::watch("won", [&] { return std::min(along[0], along[1]) > 1200; });
  for (;; co_await takt::next_frame()) {
    for (std::size_t seat = 0; seat < 2; ++seat) {
      const float next = std::max(0.0F, along[seat] + (2 * input.seat(seat).movement().x));
      const float door = seat == 0 ? 400 : 800;
      const float plate = seat == 0 ? 250 : 1000;
      if (std::abs(next - door) > 4 || std::abs(along[1 - seat] - plate) < 20) along[seat] = next;
    }
  }
}

}  // namespace

std::vector<takt::Game> small_games() {
  takt::Game clicked = game_of<attic>("attic");
  clicked.bindings.bind(Action::confirm, takt::MouseButton::left);
  return {game_of<crates>("crates"), game_of<hanoi>("hanoi"),   game_of<glider>("glider"),    clicked,
          game_of<trader>("trader"), game_of<sphinx>("sphinx"), game_of<partners>("partners")};
}

}  // namespace explorer_test
