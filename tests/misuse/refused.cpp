// This file must not compile. The line after each "hint" comment must draw a diagnostic, and that
// diagnostic must hold the hint.

#include <chrono>
#include <memory>
#include <string>
#include <takt/scene.hpp>
#include <takt/takt.hpp>

takt::Task<> patrol(int steps);
void plain();

struct Point {
  int x;
};

void spawning(takt::World& world) {
  // hint: write spawn(fn, args...), not spawn(fn(args...))
  world.spawn(patrol(1));
  // hint: fn cannot be called with these arguments
  world.spawn(patrol, "far");
  // hint: fn must return a takt::Task
  world.spawn(plain);
}

takt::Task<> awaiting(takt::Signal<bool>& signal, takt::Queue<int>& queue) {
  // hint: For a Signal write until(signal) or signal.changed()
  co_await signal;
  // hint: for a Queue, queue.pop()
  co_await queue;
  // hint: for a duration, wait(duration)
  co_await std::chrono::seconds{1};
  // hint: for a condition, until(lambda)
  co_await [] { return true; };
  // hint: write timeout(duration, task())
  co_await takt::during(std::chrono::seconds{1}, [] { return patrol(1); });
}

#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 13
takt::Task<> miscompiled(std::string name) {
  // g++ 12 hint: name the lambda on a line of its own
  co_await takt::until([name] { return name.empty(); });
}
#endif

void discarding(takt::Scope& scope) {
  // hint: a task does nothing until it is awaited
  patrol(1);
  // hint: the pause ends when this token is destroyed
  scope.pause();
  // hint: name the guard, or it runs at once
  takt::defer(plain);
}

// hint: Return a pointer instead of a reference
takt::Task<int&> reference() { throw 0; }

// hint: give its type an operator==
takt::Signal<Point> incomparable;

void watching(takt::World& world, Point& point, std::string& text) {
  // hint: this value is a temporary
  world.watch("sum", point.x + 1);
  // hint: Watch the fields of a struct one by one
  world.watch("point", point);
  // hint: it takes a plain, writable variable
  world.track(text);
}

void reading_only(const takt::Pulse& pulse, takt::Signal<bool>& signal) {
  // hint: const
  pulse.emit();
  // hint: const
  signal.rose().emit();
}

takt::Pulse copying(takt::Pulse& pulse) {
  // hint: deleted
  return pulse;
}

struct Busy : takt::Scene<> {
  void update() override {}
  takt::Task<> run() override { co_return; }
};
struct Shop : takt::Scene<> {
  explicit Shop(Point& /*hero*/) {}
};

void opening(takt::SceneStack<std::monostate> scenes, Point& hero) {
  // hint: has both run() and update()
  scenes.push<Busy>();
  // hint: Pass std::ref(variable)
  scenes.push<Shop>(hero);
}
