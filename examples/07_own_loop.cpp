// Takt inside a loop of any rate, with no host. A list of durations stands in for the display.
#include <takt/controls.hpp>
#include <takt/input_mapper.hpp>
#include <takt/outbox.hpp>
#include <takt/pacer.hpp>
#include <takt/smooth.hpp>
#include <takt/takt.hpp>
using namespace std::chrono_literals;

struct Thud {};

struct Runner {
  takt::Smooth<float> x;
  takt::Outbox<Thud> thuds;
};

takt::Task<> run(Runner& runner, const takt::Controls& controls) {
  for (;; co_await takt::next_frame()) {
    runner.x.set(runner.x.get() + 1);
    if (controls[takt::Action::confirm].pressed()) runner.thuds.emit({});
  }
}

int main() {
  takt::World world;
  auto& controls = world.make<takt::Controls>();
  auto& runner = world.make<Runner>();
  world.spawn(run, runner, controls);

  takt::InputMapper mapper{takt::Bindings{}};
  takt::Pacer pacer{world.frames_per_second()};
  std::size_t sounds = 0;
  float drawn_at = 0;
  mapper.key(takt::Key::space, true);  // from your window's events
  for (const auto elapsed : {4ms, 7ms, 50ms, 7ms, 33ms}) {
    const takt::Pace pace = pacer.advance(elapsed);
    for (int step = 0; step < pace.steps; ++step) {
      controls.feed(mapper.take());
      world.step();
      sounds += runner.thuds.size();  // play this frame's effects
    }
    drawn_at = runner.x.at({world.frame(), pace.blend});  // draw
  }
  return sounds == 1 && drawn_at > 4 && drawn_at <= 6 ? 0 : 1;
}
