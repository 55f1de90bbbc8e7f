// Who ends what: a race, a scope that is a local, and a pause.
#include <takt/takt.hpp>
using namespace std::chrono_literals;

struct Ogre {
  takt::Pulse stunned;
  bool walking = false;
  int steps = 0;
};

takt::Task<> walk(Ogre& ogre) {
  ogre.walking = true;
  auto stop = takt::defer([&] { ogre.walking = false; });  // runs however the walk ends
  for (;; co_await takt::next_frame()) ++ogre.steps;
}

takt::Task<> live(Ogre& ogre) {
  for (;;) {
    co_await takt::any(ogre.stunned, walk(ogre));
    co_await takt::wait(1s);  // the walk's cleanup has run by now
  }
}

takt::Task<> ambush(Ogre& ogre) {
  takt::Scope gang;  // its tasks end when this coroutine does
  gang.spawn(live, ogre);
  co_await takt::wait_frames(10);
  {
    const takt::PauseToken hit_stop = gang.pause();
    co_await takt::wait_frames(6);
  }
  co_await takt::forever();
}

int main() {
  takt::World world;
  auto& ogre = world.make<Ogre>();
  const takt::TaskHandle handle = world.spawn(ambush, ogre);
  for (int i = 0; i < 20; ++i) world.step();
  handle.cancel();
  return ogre.steps == 14 && !ogre.walking && !handle.running() ? 0 : 1;
}
