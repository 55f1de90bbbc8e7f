#include <array>
#include <span>
#include <string_view>

#include "pong/game.hpp"
#include "pong/table.hpp"
#include "takt/scene.hpp"

namespace pong {
namespace {

using namespace std::chrono_literals;
using takt::Action;
using takt::Task;

// Up and down move `chosen` until confirm is pressed.
Task<> choose(std::size_t& chosen, std::size_t count, const takt::Controls& input, takt::Audio& audio) {
  for (;;) {
    auto key = co_await takt::any(input[Action::up].pressed(), input[Action::down].pressed(),
                                  input[Action::confirm].pressed());
    audio.play(takt::Tone{.hertz = key.index() == 2 ? 880.0F : 440.0F, .seconds = 0.08F});
    if (key.index() == 2) co_return;
    chosen = (chosen + (key.index() == 0 ? count - 1 : 1)) % count;
  }
}

// Gives true for "quit".
class Paused final : public takt::Scene<Table, bool> {
  Task<bool> run() override {
    auto end = co_await takt::any(input()[Action::pause].pressed(),
                                  choose(chosen_, options.size(), input(), audio()));
    co_return end.index() == 1 && chosen_ == 1;
  }

  [[nodiscard]] bool transparent() const override { return true; }
  void draw(takt::Canvas& canvas) const override {
    draw_choice(canvas, "Paused", options, chosen_, "Esc goes on");
  }

  static constexpr std::array<std::string_view, 2> options{"Go on", "Quit this match"};
  std::size_t chosen_ = 0;
};

class Match final : public takt::Scene<Table> {
 public:
  explicit Match(bool two_players = false) : two_players_(two_players) {}

 private:
  void enter() override {
    auto& [left, right] = shared().paddles;
    shared().clear();
    scope().spawn({.phase = takt::Phase::input}, &Match::offer_pause, this);
    scope().spawn({.phase = takt::Phase::input}, follow_player, left,
                  two_players_ ? input().seat(0) : input());
    if (two_players_) {
      scope().spawn({.phase = takt::Phase::input}, follow_player, right, input().seat(1));
    } else {
      scope().spawn({.phase = takt::Phase::input}, play_by_computer, right, shared());
    }
  }

  Task<> offer_pause() {
    for (;;) {
      co_await input()[Action::pause].pressed();
      const std::optional<bool> quit = co_await scenes().ask<Paused>();
      if (quit == true) finish();
    }
  }

  Task<> run() override {
    const std::size_t winner = co_await play_match(shared(), audio());
    constexpr std::array<std::string_view, 4> verdicts{"You win", "The computer wins", "Left wins",
                                                       "Right wins"};
    verdict_ = verdicts[winner + (two_players_ ? 2 : 0)];
    for (const float hertz : {392.0F, 523.0F, 659.0F, 784.0F}) {
      co_await takt::wait(150ms);
      audio().play(takt::Tone{.hertz = hertz, .seconds = 0.6F});
    }
    co_await input()[Action::confirm].pressed();
  }

  void draw(takt::Canvas& canvas) const override {
    pong::draw(shared(), canvas);
    if (!verdict_.empty()) draw_choice(canvas, verdict_, {}, 0, "Space returns to the menu");
  }

  bool two_players_;
  std::string_view verdict_;
};

class Menu final : public takt::Scene<Table> {
  Task<> run() override {
    for (;; co_await takt::next_frame()) {
      co_await choose(chosen_, options().size(), input(), audio());
      if (chosen_ + 1 == options().size()) co_return;
      if (chosen_ < 2) scenes().push<Match>(chosen_ == 1);
      if (chosen_ == 2) co_await together().invite();
    }
  }

  void uncovered() override { shared().clear(); }

  void draw(takt::Canvas& canvas) const override {
    pong::draw(shared(), canvas);
    draw_choice(canvas, "PONG", options(), chosen_,
                together().is_shared()
                    ? "Choose two players, with Space.  The host plays on the left.  Five points win."
                    : "Space starts.  Left: W and S.  Right: the arrows.  Five points win.");
  }

  [[nodiscard]] std::span<const std::string_view> options() const {
    static constexpr std::array<std::string_view, 3> usual{"One player", "Two players", "Quit"};
    static constexpr std::array<std::string_view, 4> with_friend{"One player", "Two players",
                                                                 "Play with a friend", "Quit"};
    return together().available() ? std::span<const std::string_view>{with_friend} : usual;
  }

  std::size_t chosen_ = 0;
};

}  // namespace

takt::Game game() {
  using takt::Key;
  using takt::PadButton;
  takt::Game game{.name = "pong", .size = table_size};
  game.scenes.add<Menu>("menu").add<Match>("match").add<Paused>("pause");
  game.bindings.unbind(Action::up).bind(Action::up, Key::w).bind(Action::up, Key::up, 1);
  game.bindings.unbind(Action::down).bind(Action::down, Key::s).bind(Action::down, Key::down, 1);
  game.bindings.bind(Action::up, PadButton::up).bind(Action::up, PadButton::stick_up);
  game.bindings.bind(Action::down, PadButton::down).bind(Action::down, PadButton::stick_down);
  return game;
}

}  // namespace pong
