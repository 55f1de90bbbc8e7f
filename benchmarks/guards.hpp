#pragma once

#include <takt/takt.hpp>

#include "dice.hpp"

// Guards walk from post to post and rest at each. Now and then one raises the alarm; then its whole squad
// runs to the gate, is hurt there, and recovers. A guard who dies is counted and replaced.

namespace guards {

using workloads::Count;
using workloads::Dice;

inline constexpr Count squad_size = 20;
inline constexpr int gate = 50;
inline constexpr int recovery_frames = 20;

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

inline takt::Task<> walk(Guard& guard, int target) {
  while (guard.x != target) {
    guard.step_towards(target);
    co_await takt::next_frame();
  }
}

inline takt::Task<> patrol(Guard& guard, takt::Pulse& alarm) {
  for (;;) {
    co_await walk(guard, guard.next_post());
    if (guard.sees_intruder()) alarm.emit();
    co_await takt::wait_frames(guard.rest_frames());
  }
}

inline takt::Task<> serve(Guard& guard, takt::Pulse& alarm, takt::Sum<int>& deaths) {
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

}  // namespace guards
