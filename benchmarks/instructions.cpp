// instructions WORKLOAD FRAMES runs 1,000 tasks for so many frames, and prints how many units of work that
// was. tools/count-instructions runs it twice under callgrind, and divides the differences.
// With no arguments it lists the workloads.
#include <array>
#include <cstdint>
#include <iostream>
#include <string>
#include <string_view>
#include <takt/takt.hpp>

namespace {

using Count = std::int64_t;
constexpr int tasks = 1000;

takt::Task<> run(Count& count) {
  for (;;) {
    ++count;
    co_await takt::next_frame();
  }
}

takt::Task<> poll(const bool& flag) {
  co_await takt::until([&flag] { return flag; });
}

takt::Task<> doze(Count& count) {
  for (;;) {
    co_await takt::wait_frames(2);
    ++count;
  }
}

takt::Task<> race(Count& count) {
  for (;;) {
    const auto first = co_await takt::any(takt::wait_frames(3), takt::wait_frames(100));
    if (first.index() == 0) ++count;
  }
}

takt::Task<> live_briefly(Count& count) {
  co_await takt::next_frame();
  ++count;
}

struct Gun {
  takt::Task<> shoot() {
    co_await takt::next_frame();
    ++count;
  }

  Count count = 0;
  std::array<int, 17> watched{};
};

void steps(takt::World& world, Count frames) {
  for (Count i = 0; i < frames; ++i) world.step();
}

template <takt::Task<> (*task)(Count&)>
Count loop(takt::World& world, Count frames) {
  Count& count = world.make<Count>();
  for (int i = 0; i < tasks; ++i) world.spawn(task, count);
  steps(world, frames);
  return count;
}

Count polling(takt::World& world, Count frames) {
  const bool& flag = world.make<bool>();
  for (int i = 0; i < tasks; ++i) world.spawn(poll, flag);
  steps(world, frames);
  return frames * static_cast<Count>(world.scope().size());
}

Count lives(takt::World& world, Count frames) {
  Count& count = world.make<Count>();
  for (Count frame = 0; frame < frames; ++frame, world.step())
    for (int i = 0; i < tasks; ++i) world.spawn(live_briefly, count);
  return count;
}

Count member_lives(takt::World& world, Count frames) {
  Gun& gun = world.make<Gun>();
  for (const int& value : gun.watched) world.watch("value", value);
  for (Count frame = 0; frame < frames; ++frame, world.step())
    for (int i = 0; i < tasks; ++i) world.spawn(&Gun::shoot, &gun);
  return gun.count;
}

struct Workload {
  std::string_view name;
  Count (*run)(takt::World& world, Count frames);
};

constexpr std::array counted{
    Workload{"turn of a task that loops on `next_frame`", loop<run>},
    Workload{"frame of a task in `until`", polling},
    Workload{"sleep and wake, `wait_frames(2)`", loop<doze>},
    Workload{"race of two timers", loop<race>},
    Workload{"life: spawn, one `next_frame`, end", lives},
    Workload{"the same for a member function, in a world with 17 watches", member_lives},
};

}  // namespace

int main(int argc, char** argv) {
  takt::World world;
  for (const Workload& workload : counted) {
    if (argc != 3) {
      std::cout << workload.name << '\n';
    } else if (workload.name == argv[1]) {
      std::cout << workload.run(world, std::stoll(argv[2])) << '\n';
    }
  }
}
