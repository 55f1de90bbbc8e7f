// One pulse, and the frame in which each phase meets it.
#include <array>
#include <takt/takt.hpp>

takt::Task<> ring(takt::Pulse& bell) {
  co_await takt::next_frame();
  bell.emit();  // in the logic phase of frame 2
}

takt::Task<> listen(const takt::Pulse& bell, std::int64_t& heard_in) {
  co_await bell;
  heard_in = takt::frame();
}

int main() {
  std::array<std::int64_t, 3> heard_in{};
  takt::World world;
  auto& bell = world.make<takt::Pulse>();
  world.spawn(ring, bell);
  world.spawn({.phase = takt::Phase::input}, listen, bell, heard_in[0]);    // frame 3
  world.spawn({.phase = takt::Phase::logic}, listen, bell, heard_in[1]);    // frame 3
  world.spawn({.phase = takt::Phase::physics}, listen, bell, heard_in[2]);  // frame 2

  for (int i = 0; i < 3; ++i) world.step();
  return heard_in == std::array<std::int64_t, 3>{3, 3, 2} ? 0 : 1;
}
