#include <array>
#include <fstream>
#include <memory>
#include <takt/heap_guard.hpp>
#include <takt/host.hpp>
#include <takt/host/files.hpp>
#include <takt/host/sdl.hpp>
#include <takt/host/tools.hpp>
#include <takt/session.hpp>
#include <takt/simulation.hpp>
#include <takt/tbb.hpp>

#include "expect.hpp"
#include "tally.hpp"

namespace released::host {

using takt::Action;

void bindings(const Paths& paths) {
  const takt::Bindings typed = takt::host::load_bindings(paths.release / "typed/bindings.toml", {});
  const auto works = [&](Action action, takt::DeviceButton control, std::size_t seat = 0) {
    for (const takt::Binding& binding : typed.all())
      if (binding.action == action && binding.control == control && binding.seat == seat) return true;
    return false;
  };
  expect(typed.dead_zone() == 0.25F);
  expect(works(Action::confirm, takt::Key::space) && works(Action::confirm, takt::PadButton::a));
  expect(works(Action::confirm, takt::MouseButton::left) && !works(Action::confirm, takt::Key::enter));
  expect(works(Action::up, takt::Key::i) && works(Action::up, takt::PadButton::stick_up));
  expect(works(Action::down, takt::Key::left_shift) && works(Action::down, takt::PadButton::right_trigger));
  expect(works(Action::pause, takt::Key::escape) && works(Action::pause, takt::Key::digit_1));
  expect(works(Action::up, takt::Key::up, 1) && !works(Action::up, takt::Key::up));
  expect(works(Action::confirm, takt::Key::right_ctrl, 1) && works(Action::left, takt::Key::a));
}

void scene_library(const Paths& paths) {
  const std::filesystem::path list = paths.scratch / "scenes.toml";
  std::ofstream{list} << "[[scene]]\nname = \"bonus\"\nlibrary = '" << paths.library.string() << "'\n";
  takt::Game game = tally_game();
  game.scenes = takt::host::load_scenes(list, game.scenes);
  takt::Simulation simulation{game};
  simulation.step(firing());
  expect(simulation.shared<Tally>().shots == 100);
}

struct Seen {
  int steps = 0;
  int pictures = 0;
};

class Spy final : public takt::host::Overlay {
 public:
  Spy(const takt::host::OverlayContext& context, Seen& seen) : session_(&context.session), seen_(&seen) {
    expect(context.window != nullptr && context.renderer != nullptr);
    expect(context.simulation.game().name == "tally" && std::filesystem::exists(context.font));
  }

  bool handle(const SDL_Event& /*event*/) override { return false; }
  bool may_step() override { return true; }
  void stepped() override { expect(session_->frame() == ++seen_->steps); }
  bool report(const takt::Fault& /*fault*/) override { return false; }
  SDL_Rect game_area(SDL_Rect whole) override { return whole; }
  void draw() override { ++seen_->pictures; }

 private:
  takt::Session* session_;
  Seen* seen_;
};

void runs(const Paths& paths) {
  const std::array headless{"tally", "--headless", "--frames", "10", "--check", "--threads", "2"};
  const takt::host::Options tools = takt::host::with_tools();
  expect(tools.make_executor && tools.make_guard && tools.make_overlay);
  expect(takt::host::run(tally_game(), static_cast<int>(headless.size()), headless.data(), tools) == 0);

  Seen seen;
  const takt::host::Options options{
      .font{},
      .bindings_file = paths.release / "typed/bindings.toml",
      .scenes_file{},
      .make_executor = [](int threads) { return takt::make_tbb_executor(threads); },
      .make_guard = [] { return std::make_shared<takt::HeapGuard>(); },
      .make_overlay =
          [&](const takt::host::OverlayContext& context) { return std::make_shared<Spy>(context, seen); }};
  const std::array windowed{"tally", "--frames", "10"};
  expect(takt::host::run(tally_game(), static_cast<int>(windowed.size()), windowed.data(), options) == 0);
  expect(seen.steps == 10 && seen.pictures > 0);
}

}  // namespace released::host

void released::use_host(const Paths& paths) {
  host::bindings(paths);
  host::scene_library(paths);
  host::runs(paths);
}
