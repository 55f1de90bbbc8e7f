// A level that asks "Quit?" in a scene of its own, and stands still until it has the answer.
#include <takt/scene.hpp>
#include <takt/simulation.hpp>
#include <takt/takt.hpp>

struct Progress {
  int seconds_played = 0;
};

struct AskQuit : takt::Scene<Progress, bool> {
  takt::Task<bool> run() override {
    auto answer =
        co_await takt::any(input()[takt::Action::confirm].pressed(), input()[takt::Action::pause].pressed());
    co_return answer.index() == 0;
  }
  bool transparent() const override { return true; }
  void draw(takt::Canvas& canvas) const override { canvas.text("Quit?", {40, 40}); }
};

struct Level : takt::Scene<Progress> {
  void enter() override { scope().spawn(count_seconds, shared()); }

  takt::Task<> run() override {
    for (;;) {
      co_await input()[takt::Action::pause].pressed();
      std::optional<bool> quit = co_await scenes().ask<AskQuit>();
      if (quit == true) co_return;
    }
  }

  static takt::Task<> count_seconds(Progress& progress) {
    for (;; ++progress.seconds_played) co_await takt::wait(takt::Seconds{1});
  }
};

int main() {
  takt::Game game{.name = "quit"};
  game.scenes.add<Level>("level");
  takt::Simulation simulation{game};

  takt::Input input;
  while (!simulation.finished()) {
    const auto frame = simulation.world().frame();
    input.seats[0].hold(takt::Action::pause, frame == 130);
    input.seats[0].hold(takt::Action::confirm, frame == 600);
    simulation.step(input);
  }
  return simulation.shared<Progress>().seconds_played == 2 ? 0 : 1;
}
