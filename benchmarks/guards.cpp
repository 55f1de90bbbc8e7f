#include <cstddef>
#include <optional>
#include <takt/rollback.hpp>
#include <takt/takt.hpp>
#include <vector>

#include "workloads.hpp"

// A small game, written twice. Guards walk from post to post and rest at each. Now and then one raises the
// alarm; then its whole squad runs to the gate, is hurt there, and recovers. A guard who dies is counted and
// replaced. Both versions must end with the same guards in the same places.

namespace guards {
namespace {

using namespace workloads;

constexpr Count squad_size = 20;
constexpr int gate = 50;
constexpr int recovery_frames = 20;

struct Guard {
  explicit Guard(Count index) : dice(index) {}

  int next_post() { return dice.roll(100); }
  bool sees_intruder() { return dice.roll(30) == 0; }
  int rest_frames() { return 30 + dice.roll(90); }
  void take_hit() { health -= 1 + dice.roll(3); }
  void step_towards(int target) { x += x < target ? 1 : -1; }
  void replace() {
    x = 0;
    health = 4;
  }

  Dice dice;
  int x = 0;
  int health = 4;
};

template <class Guards>
Count digest(const Guards& guards, Count deaths) {
  Count sum = deaths;
  for (Guard guard : guards)
    sum = (sum * 31 + guard.x + guard.health + guard.dice.roll(1000)) % 1'000'000'007;
  return deaths > 0 ? sum : -1;
}

// With Takt.

takt::Task<> walk(Guard& guard, int target) {
  while (guard.x != target) {
    guard.step_towards(target);
    co_await takt::next_frame();
  }
}

takt::Task<> patrol(Guard& guard, takt::Pulse& alarm) {
  for (;;) {
    co_await walk(guard, guard.next_post());
    if (guard.sees_intruder()) alarm.emit();
    co_await takt::wait_frames(guard.rest_frames());
  }
}

takt::Task<> serve(Guard& guard, takt::Pulse& alarm, takt::Sum<int>& deaths) {
  while (guard.health > 0) {
    co_await takt::any(alarm, patrol(guard, alarm));
    co_await walk(guard, gate);
    guard.take_hit();
    co_await takt::wait_frames(recovery_frames);
  }
  deaths.add(1);
  guard.replace();
  takt::current_scope().spawn(serve, guard, alarm, deaths);
}

class Tasks {
 public:
  explicit Tasks(Count n) {
    guards_.reserve(static_cast<std::size_t>(n));
    takt::Pulse* alarm = nullptr;
    for (Count i = 0; i < n; ++i) {
      if (i % squad_size == 0) alarm = &world_.make<takt::Pulse>();
      world_.spawn(serve, guards_.emplace_back(i), *alarm, died_);
    }
  }

  void step() {
    world_.step();
    deaths_ += died_.get();
  }
  [[nodiscard]] Count result() const { return digest(guards_, deaths_); }

 protected:
  takt::World world_;
  takt::vector<Guard>& guards_ = world_.make<takt::vector<Guard>>();
  takt::Sum<int>& died_ = world_.make<takt::Sum<int>>();
  Count deaths_ = 0;
};

/// A step is eight frames. With `rolls_back` they are those of a networked game's correction: one load, and
/// a save after each frame.
template <bool rolls_back>
class EightFrames : public Tasks {
 public:
  explicit EightFrames(Count n) : Tasks(n) {
    for (Count i = 0; i < settling_frames; ++i) Tasks::step();
    if (rolls_back)
      rollback_.emplace(takt::Stepper<int>{world_, [this](const int&) { Tasks::step(); }}).save();
  }

  void step() {
    if (rolls_back) rollback_->load(rollback_->confirmed_frame());
    for (int i = 0; i < 8; ++i) {
      if (rolls_back) {
        rollback_->advance(0);
        rollback_->save();
      } else {
        Tasks::step();
      }
    }
    if (rolls_back) rollback_->confirm(rollback_->frame());
  }

  static constexpr Count settling_frames = 600;

 private:
  std::optional<takt::Rollback<int>> rollback_;
};

// By hand.

class Machines {
 public:
  explicit Machines(Count n) : alarms_(static_cast<std::size_t>((n + squad_size - 1) / squad_size)) {
    for (Count i = 0; i < n; ++i) machines_.push_back({Guard{i}});
  }

  void step() {
    for (std::size_t i = 0; i < machines_.size(); ++i) advance(machines_[i], alarms_[i / squad_size]);
    for (Alarm& alarm : alarms_) alarm = {.live = alarm.raised, .raised = false};
  }
  [[nodiscard]] Count result() const { return digest(machines_, deaths_); }

 private:
  enum class State { choosing, walking, resting, charging, recovering };

  struct Machine : Guard {
    State state = State::choosing;
    int target = 0;
    int frames_left = 0;
  };
  struct Alarm {
    bool live = false;
    bool raised = false;
  };

  void advance(Machine& guard, Alarm& alarm) {
    for (;;) {
      if (alarm.live && guard.state < State::charging) guard.state = State::charging;
      switch (guard.state) {
        case State::choosing:
          guard.target = guard.next_post();
          guard.state = State::walking;
          break;
        case State::walking:
          if (guard.x != guard.target) return guard.step_towards(guard.target);
          if (guard.sees_intruder()) alarm.raised = true;
          guard.frames_left = guard.rest_frames();
          guard.state = State::resting;
          return;
        case State::resting:
          if (--guard.frames_left > 0) return;
          guard.state = State::choosing;
          break;
        case State::charging:
          if (guard.x != gate) return guard.step_towards(gate);
          guard.take_hit();
          guard.frames_left = recovery_frames;
          guard.state = State::recovering;
          return;
        case State::recovering:
          if (--guard.frames_left > 0) return;
          if (guard.health <= 0) {
            ++deaths_;
            guard.replace();
          }
          guard.state = State::choosing;
          break;
      }
    }
  }

  std::vector<Machine> machines_;
  std::vector<Alarm> alarms_;
  Count deaths_ = 0;
};

Count expected(Count tasks, Count frames) {
  Machines machines{tasks};
  for (Count i = 0; i < frames; ++i) machines.step();
  return machines.result();
}

constexpr Workload workload{"guards", 10'000, 600, 300, expected};
constexpr Workload eight{"eight frames", 10'000, 3, 30, [](Count tasks, Count steps) {
                           return expected(tasks, EightFrames<true>::settling_frames + (8 * steps));
                         }};

[[maybe_unused]] const bool entered = enter<Tasks>("takt", workload) && enter<Machines>("switch", workload) &&
                                      enter<EightFrames<false>>("plain", eight) &&
                                      enter<EightFrames<true>>("rollback", eight);

}  // namespace
}  // namespace guards
