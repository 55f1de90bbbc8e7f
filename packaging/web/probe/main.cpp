// A game for ../check. Its sounds can be told apart by their pitch, and it prints what it sees.
#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <takt/host.hpp>

namespace {

using takt::Action;

struct Seen {
  takt::Outbox<takt::MouseInput> clicks;
  takt::Outbox<const char*> news;
};

takt::Tone sine(float hertz, float volume) {
  return {.hertz = hertz, .seconds = 600, .wave = takt::Wave::sine, .volume = volume};
}

struct Probe : takt::Scene<Seen> {
  takt::Task<> run() override {
    for (int i = 0; i < 100; ++i) audio().play(sine(4000, 0.01F));
    const takt::Note drone{audio(), sine(500, 0.2F)};
    co_await takt::all(hold_notes(), save_on_request());
  }

  takt::Task<> hold_notes() {
    for (;;) {
      co_await input()[Action::right].pressed();
      const takt::Note held{audio(), sine(1500, 0.2F)};
      co_await input()[Action::right].released();
    }
  }

  takt::Task<> save_on_request() {
    co_await takt::next_frame();
    if (saves().slot(1)) shared().news.emit("found a save");
    for (;;) {
      co_await input()[Action::up].pressed();
      const takt::SaveResult result = co_await saves().save(1);
      shared().news.emit(result.done() ? "saved" : "not saved");
    }
  }

  void handle_input() override {
    if (input()[Action::confirm].pressed()) shared().clicks.emit(input().seat(0).mouse());
    if (input()[Action::pause].pressed()) throw std::runtime_error{"<b>The probe breaks.</b>"};
  }

  void draw(takt::Canvas& canvas) const override { canvas.fill(takt::rgb(0x204080)); }
};

}  // namespace

int main(int argc, char** argv) {
  takt::Game game{.name = std::filesystem::path{argv[0]}.filename()};
  game.scenes.add<Probe>("probe");
  game.bindings.bind(Action::confirm, takt::MouseButton::left);

  bool left_main = false;
  const auto on_leaving = takt::defer([&] { left_main = true; });
  takt::host::Options options{.keep_saves = true};
  options.drains.emplace_back(&Seen::clicks, [&](const takt::MouseInput& at) {
    std::cout << (left_main ? "main has ended" : "confirm") << ' ' << at.x << ' ' << at.y << std::endl;
  });
  options.drains.emplace_back(&Seen::news, [](const char* text) { std::cout << text << std::endl; });
  return takt::host::run(game, argc, argv, options);
}
