#include "guards.hpp"

#include <cstddef>
#include <optional>
#include <takt/inspect.hpp>
#include <takt/rollback.hpp>
#include <takt/takt.hpp>
#include <vector>

#include "workloads.hpp"

// The guards, written twice. Both versions must end with the same guards in the same places.

namespace guards {
namespace {

using namespace workloads;

template <class Guards>
Count digest(const Guards& guards, Count deaths) {
  Count sum = deaths;
  for (Guard guard : guards)
    sum = (sum * 31 + guard.x + guard.health + guard.dice.roll(1000)) % 1'000'000'007;
  return deaths > 0 ? sum : -1;
}

// With Takt.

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
  [[nodiscard]] std::size_t bytes() const { return takt::WorldView{world_}.memory().used; }

 protected:
  takt::World world_;
  takt::vector<Guard>& guards_ = world_.make<takt::vector<Guard>>();
  takt::Sum<int>& died_ = world_.make<takt::Sum<int>>();
  Count& deaths_ = world_.make<Count>();
};

/// A step is eight frames. With `rolls_back` they are those of a networked game's correction: one load, and
/// a save after each frame.
template <bool rolls_back, bool sparse = false>
class EightFrames : public Tasks {
 public:
  explicit EightFrames(Count n) : Tasks(n) {
    for (Count i = 0; i < settling_frames; ++i) Tasks::step();
    if (rolls_back)
      rollback_
          .emplace(takt::Stepper<int>{world_, [this](const int&) { Tasks::step(); }},
                   takt::RollbackOptions{.sparse = sparse})
          .save();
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
                                      enter<EightFrames<true>>("rollback", eight) &&
                                      enter<EightFrames<true, true>>("sparse", eight);

}  // namespace
}  // namespace guards
