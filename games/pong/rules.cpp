#include <algorithm>
#include <cmath>

#include "digest.hpp"
#include "pong/table.hpp"
#include "takt/tween.hpp"

namespace pong {
namespace {

using namespace std::chrono_literals;
using takt::Task;
using takt::Tone;

constexpr float serve_speed = 400;
constexpr float top_speed = 980;

float elapsed() { return static_cast<float>(takt::dt()); }

void move(Paddle& paddle, float speed) {
  Vec2 place = paddle.position.get();
  place.y = std::clamp(place.y + (speed * elapsed()), paddle_size.y / 2, table_size.y - (paddle_size.y / 2));
  paddle.position.set(place);
}

void beep(takt::Audio& audio, float hertz) {
  audio.play(Tone{.hertz = hertz, .seconds = 0.09F, .wave = takt::Wave::square, .volume = 0.3F});
}

Task<> flash(Paddle& paddle) {
  paddle.flash = 1;
  co_await takt::tween(paddle.flash, 0, 300ms, takt::ease::out_quad);
}

// The further from its middle a paddle is hit, the steeper the ball leaves it.
void bounce_off(Paddle& paddle, Table& table, takt::Audio& audio) {
  const Vec2 offset = table.ball.get() - paddle.position.get();
  const Vec2 reach = paddle_size / 2 + Vec2{ball_radius, ball_radius};
  if (std::abs(offset.x) > reach.x || std::abs(offset.y) > reach.y) return;

  const float speed = std::min(takt::length(table.velocity) * 1.07F, top_speed);
  const Vec2 heading = takt::direction(offset.y / reach.y / 7);
  table.velocity = Vec2{std::copysign(heading.x, -table.velocity.x), heading.y} * speed;
  takt::current_scope().spawn(flash, paddle);
  beep(audio, speed);
}

Task<> serve(Table& table, std::size_t receiver, takt::Audio& audio) {
  table.ball.teleport(table_size / 2);
  table.velocity = {};
  for (table.countdown = 3; table.countdown > 0; --table.countdown) {
    beep(audio, 330);
    co_await takt::wait(300ms);
  }
  table.velocity = takt::direction(takt::random(-0.08, 0.08) + (receiver == 0 ? 0.5 : 0)) * serve_speed;
}

// Gives the side that missed the ball.
Task<std::size_t> rally(Table& table, takt::Audio& audio) {
  for (;; co_await takt::next_frame()) {
    const Vec2 ball = table.ball.get() + table.velocity * elapsed();
    table.ball.set(ball);
    if (table.velocity.y < 0 ? ball.y < ball_radius : ball.y > table_size.y - ball_radius) {
      table.velocity.y = -table.velocity.y;
      beep(audio, 220);
    }
    const std::size_t receiver = table.velocity.x < 0 ? 0 : 1;
    if (ball.x < -ball_radius || ball.x > table_size.x + ball_radius) co_return receiver;
    bounce_off(table.paddles[receiver], table, audio);
  }
}

}  // namespace

Table::Table() {
  clear();
  takt::watch("ball.x", ball.get().x);
  takt::watch("ball.y", ball.get().y);
  takt::watch("left.y", paddles[0].position.get().y);
  takt::watch("right.y", paddles[1].position.get().y);
  takt::watch("score.left", paddles[0].score);
  takt::watch("score.right", paddles[1].score);
  takt::watch("digest", [this] {
    return games::Digest{}.add(velocity, countdown, paddles[0].flash, paddles[1].flash).value();
  });
}

void Table::clear() {
  paddles = {{{Vec2{40, table_size.y / 2}}, {Vec2{table_size.x - 40, table_size.y / 2}}}};
  ball.teleport(table_size / 2);
  velocity = {};
  countdown = 0;
}

Task<> follow_player(Paddle& paddle, const takt::Seat& seat) {
  for (;; co_await takt::next_frame()) move(paddle, 520 * seat.movement().y);
}

// It is slower than a player, and aims anew for each return.
Task<> play_by_computer(Paddle& paddle, const Table& table) {
  const auto head_for = [&](float y) {
    move(paddle, std::clamp((y - paddle.position.get().y) * 12, -300.0F, 300.0F));
  };
  for (;;) {
    for (; table.velocity.x <= 0; co_await takt::next_frame()) head_for(table_size.y / 2);
    const float aim = takt::random(-34.0F, 34.0F);
    for (; table.velocity.x > 0; co_await takt::next_frame()) head_for(table.ball.get().y + aim);
  }
}

Task<std::size_t> play_match(Table& table, takt::Audio& audio) {
  for (std::size_t loser = 0;;) {
    co_await serve(table, loser, audio);
    loser = co_await rally(table, audio);
    audio.play(Tone{.hertz = 300, .seconds = 0.4F, .slide = loser == 0 ? -200.0F : 400.0F});
    if (++table.paddles[1 - loser].score == winning_score) co_return 1 - loser;
    co_await takt::wait(0.5s);
  }
}

}  // namespace pong
