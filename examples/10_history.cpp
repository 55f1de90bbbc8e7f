// Any earlier frame of a world, with an input type of your own.
#include <takt/check.hpp>
#include <takt/history.hpp>
#include <takt/takt.hpp>

struct Climber {
  takt::Signal<int> push;
  int height = 0;
};

takt::Task<> climb(Climber& climber) {
  takt::watch("height", climber.height);
  for (;; co_await takt::next_frame()) climber.height += climber.push.get() * takt::random(1, 3);
}

int main() {
  takt::World world;
  auto& climber = world.make<Climber>();
  world.spawn(climb, climber);

  const takt::Stepper<int> stepper{world, [&](const int& push) {
                                     climber.push.set(push);
                                     world.step();
                                   }};
  takt::History<int> history{takt::checked(stepper)};  // leave `checked` out of a release

  for (int frame = 1; frame <= 300; ++frame) history.step(frame % 4);
  const std::uint64_t at_the_top = world.checksum();
  history.seek(1);
  const int at_the_foot = climber.height;
  history.seek(300);
  return at_the_foot <= 3 && world.checksum() == at_the_top ? 0 : 1;
}
