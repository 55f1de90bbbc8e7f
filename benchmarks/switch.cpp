#include <cstddef>
#include <cstdint>
#include <vector>

#include "workloads.hpp"

// No coroutines: an array of hand-written state machines, each visited once a frame.

namespace by_hand {
namespace {

using namespace workloads;

enum class State : std::uint8_t { run, sleep, poll, race, born, dying, dead };

struct Machine {
  State state;
  int left = 0;
  int other = 0;  // a sleeper's period, or the longer wait of a race
};

struct Game {
  void step() {
    for (Machine& machine : machines) advance(machine);
  }

  void advance(Machine& machine) {
    switch (machine.state) {
      case State::run: ++count; break;
      case State::sleep:
        if (--machine.left > 0) break;
        machine.left = machine.other;
        ++count;
        break;
      case State::poll:
        if (!flag) break;
        machine.state = State::dead;
        ++count;
        break;
      case State::race:
        if (--machine.left == 0) {
          ++count;
        } else if (--machine.other > 0) {
          break;
        }
        machine = {State::race, 3, 100};
        break;
      case State::born: machine.state = State::dying; break;
      case State::dying:
        machine.state = State::dead;
        ++count;
        break;
      case State::dead: break;
    }
  }

  void add(Count n, Machine machine) {
    machines.insert(machines.end(), static_cast<std::size_t>(n), machine);
  }
  [[nodiscard]] Count result() const { return count; }

  std::vector<Machine> machines;
  Count count = 0;
  bool flag = false;
};

struct Running : Game {
  explicit Running(Count n) { add(n, {State::run}); }
};

struct Sleeping : Game {
  explicit Sleeping(Count n) {
    for (Count i = 0; i < n; ++i) {
      const auto frames = static_cast<int>(period(i));
      add(1, {State::sleep, frames + 1, frames});
    }
  }
};

struct Polling : Game {
  explicit Polling(Count n) { add(n, {State::poll}); }
  Count result() {
    flag = true;
    step();
    return count;
  }
};

struct Racing : Game {
  explicit Racing(Count n) { add(n, {State::race, 4, 101}); }
};

struct Spawning : Game {
  explicit Spawning(Count n) : each_frame(n) {}
  void step() {
    add(each_frame, {State::born});
    Game::step();
    std::erase_if(machines, [](const Machine& machine) { return machine.state == State::dead; });
  }
  Count each_frame;
};

[[maybe_unused]] const bool entered = enter<Running>("switch", running) &&
                                      enter<Sleeping>("switch", sleeping) &&
                                      enter<Polling>("switch", polling) && enter<Racing>("switch", racing) &&
                                      enter<Spawning>("switch", spawning);

}  // namespace
}  // namespace by_hand
