#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include "takt/audio.hpp"
#include "takt/canvas.hpp"
#include "takt/controls.hpp"
#include "takt/smooth.hpp"
#include "takt/takt.hpp"

namespace pong {

using takt::Vec2;

inline constexpr Vec2 table_size{960, 540};
inline constexpr Vec2 paddle_size{14, 96};
inline constexpr float ball_radius = 9;
inline constexpr int winning_score = 5;

struct Paddle {
  takt::Smooth<Vec2> position;
  int score = 0;
  float flash = 0;  // from 1 at a hit, to 0
};

/// What the scenes share.
struct Table {
  Table();
  void clear();

  std::array<Paddle, 2> paddles;
  takt::Smooth<Vec2> ball;
  Vec2 velocity;
  int countdown = 0;
};

takt::Task<> follow_player(Paddle& paddle, const takt::Seat& seat);
takt::Task<> play_by_computer(Paddle& paddle, const Table& table);

/// Plays until a side has won, and gives that side.
takt::Task<std::size_t> play_match(Table& table, takt::Audio& audio);

void draw(const Table& table, takt::Canvas& canvas);
void draw_choice(takt::Canvas& canvas, std::string_view title, std::span<const std::string_view> options,
                 std::size_t chosen, std::string_view hint);

}  // namespace pong
