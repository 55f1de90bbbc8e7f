#include <cstddef>
#include <takt/actors.hpp>
#include <takt/inspect.hpp>
#include <takt/takt.hpp>
#include <vector>

#include "workloads.hpp"

namespace with_takt {
namespace {

using namespace workloads;

takt::Task<> run(Count& count) {
  for (;;) {
    ++count;
    co_await takt::next_frame();
  }
}

takt::Task<> descend(Count& count, int depth) {
  if (depth == 2) {
    co_await run(count);
  } else {
    co_await descend(count, depth - 1);
  }
}

takt::Task<> doze(Count& count, Count frames) {
  for (;;) {
    co_await takt::wait_frames(frames);
    ++count;
  }
}

takt::Task<> poll(Count& count, const bool& flag) {
  co_await takt::until([&flag] { return flag; });
  ++count;
}

takt::Task<> listen(Count& count, const takt::Pulse& pulse) {
  co_await pulse;
  ++count;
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

struct Game {
  void step() { world.step(); }
  [[nodiscard]] Count result() const { return count; }
  [[nodiscard]] std::size_t bytes() const { return takt::WorldView{world}.memory().used; }

  Count count = 0;
  takt::World world;
};

struct Running : Game {
  explicit Running(Count n) {
    for (Count i = 0; i < n; ++i) world.spawn(run, count);
  }
};

struct Nested : Game {
  explicit Nested(Count n) {
    for (Count i = 0; i < n; ++i) world.spawn(descend, count, nesting);
  }
};

struct Sleeping : Game {
  explicit Sleeping(Count n) {
    for (Count i = 0; i < n; ++i) world.spawn(doze, count, period(i));
  }
};

struct Polling : Game {
  explicit Polling(Count n) {
    for (Count i = 0; i < n; ++i) world.spawn(poll, count, flag);
  }
  Count result() {
    if (count != 0) return -1;
    flag = true;
    step();
    return count;
  }
  bool flag = false;
};

struct Listening : Game {
  explicit Listening(Count n) {
    for (Count i = 0; i < n; ++i) world.spawn(listen, count, pulse);
  }
  Count result() {
    if (count != 0) return -1;
    pulse.emit();
    step();
    return count;
  }
  takt::Pulse& pulse = world.make<takt::Pulse>();
};

struct Racing : Game {
  explicit Racing(Count n) {
    for (Count i = 0; i < n; ++i) world.spawn(race, count);
  }
};

struct Spawning : Game {
  explicit Spawning(Count n) : each_frame(n) {}
  void step() {
    for (Count i = 0; i < each_frame; ++i) world.spawn(live_briefly, count);
    world.step();
  }
  Count each_frame;
};

struct Acting : Game {
  struct Actor {
    [[nodiscard]] takt::Task<> run() const { return with_takt::run(*count); }
    Count* count;
  };

  explicit Acting(Count n) {
    for (Count i = 0; i < n; ++i) actors.add(&count);
  }
  takt::Actors<Actor>& actors = world.make<takt::Actors<Actor>>();
};

struct Aged : Game {
  explicit Aged(Count n) {
    std::vector<takt::TaskHandle> tasks(static_cast<std::size_t>(n));
    for (auto& task : tasks) task = world.spawn(run, count);
    Dice dice;
    for (Count frame = 0; frame < aging_frames; ++frame) {
      for (Count i = 0; i < replaced_each_frame; ++i) {
        auto& victim = tasks[static_cast<std::size_t>(dice.roll(n))];
        victim.cancel();
        victim = world.spawn(run, count);
      }
      step();
    }
    count = 0;
  }
};

[[maybe_unused]] const bool entered =
    enter<Running>("takt", running.with(10'000)) && enter<Running>("takt", running) &&
    enter<Running>("takt", running.with(1'000'000)) && enter<Sleeping>("takt", sleeping) &&
    enter<Nested>("takt", nested) && enter<Polling>("takt", polling) && enter<Listening>("takt", listening) &&
    enter<Racing>("takt", racing) && enter<Spawning>("takt", spawning) && enter<Aged>("takt", aged) &&
    enter<Acting>("actors", running);

}  // namespace
}  // namespace with_takt
