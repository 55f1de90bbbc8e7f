#include <chrono>
#include <cstring>
#include <stdexcept>
#include <string>
#include <takt/combinators.hpp>
#include <takt/containers.hpp>
#include <takt/defer.hpp>
#include <takt/error.hpp>
#include <takt/events.hpp>
#include <takt/phase.hpp>
#include <takt/pool.hpp>
#include <takt/pulse.hpp>
#include <takt/queue.hpp>
#include <takt/random.hpp>
#include <takt/scope.hpp>
#include <takt/signal.hpp>
#include <takt/snapshot.hpp>
#include <takt/sum.hpp>
#include <takt/takt.hpp>
#include <takt/task.hpp>
#include <takt/task_handle.hpp>
#include <takt/task_options.hpp>
#include <takt/time.hpp>
#include <takt/waits.hpp>
#include <takt/watch.hpp>
#include <takt/world.hpp>
#include <variant>
#include <vector>

#include "expect.hpp"

namespace released::core {

using namespace std::chrono_literals;

void steps(takt::World& world, int count) {
  for (int i = 0; i < count; ++i) world.step();
}

takt::Task<int> after(int frames, int value) {
  co_await takt::wait_frames(frames);
  co_return value;
}

takt::Task<> count_frames(int& count) {
  for (;; co_await takt::next_frame()) ++count;
}

takt::Task<> use_waits() {
  expect(takt::frame() == 1 && close_to(takt::dt(), 0.02));
  co_await takt::next_frame();
  co_await takt::wait_frames(3);
  expect(takt::frame() == 5);
  co_await takt::wait(takt::Seconds{0.1});
  expect(takt::frame() == 10);
  co_await takt::until([] { return takt::frame() == 12; });
  expect(!takt::every_nth(7));
  co_await takt::every_nth(7);
  expect(takt::frame() == 14);
  int calls = 0;
  co_await takt::during(100ms, [&calls] { ++calls; });
  expect(calls == 5 && takt::frame() == 19);

  const auto first = co_await takt::any(takt::forever(), after(2, 7), after(3, 8));
  expect(first.index() == 1 && std::get<1>(first) == 7);
  const auto both = co_await takt::all(after(2, 1), after(1, 2));
  expect(std::get<0>(both) == 1 && std::get<1>(both) == 2 && takt::frame() == 23);
  const std::optional<int> late = co_await takt::timeout(40ms, after(9, 1));
  const std::optional<int> timely = co_await takt::timeout(1s, after(1, 4));
  expect(!late && timely == 4);

  takt::vector<takt::Task<int>> tasks;
  for (int i = 0; i < 3; ++i) tasks.push_back(after(3 - i, 10 * i));
  const takt::Winner<int> winner = co_await takt::any(std::move(tasks));
  expect(winner.index == 2 && winner.value == 20);
  takt::vector<takt::Task<int>> more;
  for (int i = 0; i < 3; ++i) more.push_back(after(3 - i, i));
  const takt::vector<int> results = co_await takt::all(std::move(more));
  expect(results.size() == 3 && results[0] == 0 && results[2] == 2);
}

void waits() {
  takt::World world{takt::WorldOptions{
      .frames_per_second = 50, .seed = 9, .memory_limit = std::size_t{64} << 20U, .executor = nullptr}};
  expect(world.frames_per_second() == 50 && world.seed() == 9 && world.frame() == 0);
  const takt::TaskHandle task = world.spawn(use_waits);
  steps(world, 29);
  expect(task.running());
  world.step();
  expect(!task.running() && world.frame() == 30);
}

takt::Task<> note(std::string& order, char letter) {
  order += letter;
  co_return;
}

void phases() {
  std::string order;
  takt::World world;
  world.spawn(takt::TaskOptions{.name = "last", .phase = takt::Phase::late}, note, order, 'd');
  world.spawn({.phase = takt::Phase::physics}, note, order, 'c');
  world.spawn({.phase = takt::Phase::logic}, note, order, 'b');
  world.spawn({.phase = takt::Phase::input}, note, order, 'a');
  world.step();
  expect(order == "abcd");
}

takt::Task<> guarded(takt::Scope& home, int& ended) {
  expect(&takt::current_scope() == &home);
  const auto guard = takt::defer([&ended] { ++ended; });
  co_await takt::forever();
}

void scopes() {
  int ended = 0;
  takt::World world;
  takt::Scope& level = world.make<takt::Scope>();
  level.set_name("level");
  int& count = level.make<int>(0);
  const takt::TaskHandle counter = level.spawn(count_frames, count);
  level.spawn(guarded, level, ended);
  const takt::TaskHandle joiner = world.scope().spawn([&level]() -> takt::Task<> { co_await level.join(); });
  const takt::TaskHandle follower = world.spawn([counter]() -> takt::Task<> { co_await counter; });
  steps(world, 2);
  expect(count == 2 && level.size() == 2);

  takt::PauseToken token = level.pause();
  steps(world, 3);
  expect(count == 2);
  token.release();
  level.set_speed(0.5);
  level.spawn([]() -> takt::Task<> {
    expect(close_to(takt::dt(), 1.0 / 120) && takt::frame() == 3);
    co_return;
  });
  world.step();
  expect(count == 3 && follower.running());

  counter.cancel();
  world.step();
  expect(!counter.running() && !follower.running() && joiner.running() && level.size() == 1);
  level.cancel();
  expect(ended == 1 && level.size() == 0);
  world.step();
  expect(!joiner.running() && !takt::TaskHandle{}.running());
  expect(throws<takt::Error>([&] { level.set_speed(-1); }));
}

struct Wires {
  takt::Pulse bell;
  takt::Signal<int> level{1};
  takt::Signal<bool> open;
  takt::Sum<int> force;
  takt::Events<int> hits;
  takt::Queue<int> jobs;
};

takt::Task<> write_wires(Wires& wires) {
  wires.bell.emit();
  wires.level.set(5);
  wires.force.add(2);
  wires.force.add(3);
  wires.hits.emit(10);
  wires.hits.emit(20);
  wires.jobs.push(1);
  wires.jobs.push(2);
  expect(!wires.bell && wires.level.get() == 1 && wires.hits.size() == 0);
  co_await takt::wait_frames(2);
  wires.level.set(0);
  wires.open.set(true);
}

takt::Task<> read_wires(Wires& wires) {
  co_await wires.bell;
  expect(takt::frame() == 2 && wires.level.get() == 5 && wires.level.previous() == 1);
  expect(wires.level.changed() && wires.level.rose() && !wires.level.fell());
  expect(wires.force.get() == 5 && wires.hits.size() == 2 && wires.jobs.size() == 2);
  int total = 0;
  for (const int hit : wires.hits) total += hit;
  const int hit = co_await wires.hits;
  const int job = co_await wires.jobs.pop();
  expect(total == 30 && hit == 10 && job == 1 && wires.jobs.try_pop() == 2 && !wires.jobs.try_pop());
  co_await wires.level.fell();
  co_await takt::until(wires.open);
  expect(takt::frame() == 4 && wires.force.get() == 0 && wires.hits.size() == 0);
}

void signals() {
  takt::World world;
  Wires& wires = world.make<Wires>();
  world.spawn(write_wires, wires);
  const takt::TaskHandle reader = world.spawn(read_wires, wires);
  steps(world, 4);
  expect(!reader.running());
}

void pools() {
  takt::World world;
  auto& pool = world.make<takt::Pool<int>>();
  const takt::Handle<int> one = pool.add(1);
  const takt::Handle<int> two = pool.add(2);
  pool.add(3);
  pool.add(4);
  expect(one < two && *pool.get(two) == 2 && !pool.get(takt::Handle<int>{}));
  expect(pool.remove(one) && !pool.remove(one) && !pool.get(one));
  pool.remove_if([](int value) { return value == 3; });
  int total = 0;
  for (const int value : pool) total += value;
  pool.for_each([&](takt::Handle<int> handle, int& value) { expect(pool.get(handle) == &value); });
  expect(total == 6 && pool.size() == 2);
  pool.clear();
  world.step();
  expect(pool.size() == 0);
}

struct Diary {
  takt::vector<int> rolls;
  takt::string text;
  std::vector<double, takt::Allocator<double>> reals;
};

takt::Task<> keep_diary(Diary& diary) {
  int roll = 0;
  takt::watch("roll", roll);
  for (;; co_await takt::next_frame()) {
    roll = takt::random(1, 1000);
    diary.rolls.push_back(roll);
    diary.text += "a line that is too long for a short string\n";
    const double unit = takt::random();
    const double real = takt::random(2.0, 3.0);
    diary.reals.push_back(real);
    expect(roll >= 1 && roll <= 1000 && unit >= 0 && unit < 1 && real >= 2 && real <= 3);
  }
}

void snapshots() {
  int plain = 1;
  std::string other = "before";
  takt::World world{{.seed = 42}};
  world.track(plain);
  world.track(
      [&](std::vector<std::byte>& bytes) {
        for (const char c : other) bytes.push_back(static_cast<std::byte>(c));
      },
      [&](std::span<const std::byte> bytes) {
        other.clear();
        for (const std::byte byte : bytes) other += static_cast<char>(byte);
      });
  Diary& diary = world.make<Diary>();
  world.watch("rolls", [&diary] { return diary.rolls.size(); });
  world.spawn(keep_diary, diary);
  steps(world, 3);

  // A container outside the arena whose block is older than the snapshot, and that is left alone.
  takt::vector<int> older{takt::Allocator<int>{world}};
  older.assign(100, 7);

  takt::Snapshot snapshot = world.snapshot();
  expect(snapshot.size() > 0 && snapshot.capacity() >= snapshot.size());
  const std::size_t length = diary.text.size();
  steps(world, 20);
  const std::uint64_t checksum = world.checksum();
  expect(checksum == 0xa8d3265b284bef91);
  plain = 2;
  other = "after";

  world.restore(snapshot);
  expect(world.frame() == 3 && plain == 1 && other == "before" && older[99] == 7);
  expect(diary.rolls.size() == 3 && diary.reals.size() == 3 && diary.text.size() == length);
  steps(world, 20);
  expect(world.checksum() == checksum);
  const std::vector<takt::Reading> readings = world.readings();
  expect(readings.size() == 2 && readings[0].name == "rolls" && readings[1].name == "roll");
  expect(readings[0].value == takt::Reading::Value{std::uint64_t{23}});
  expect(std::get<std::int64_t>(readings[1].value) == diary.rolls.back());

  world.snapshot(snapshot);
  takt::World stranger;
  expect(throws<takt::Error>([&] { stranger.restore(snapshot); }));
}

takt::Task<> melt() {
  co_await takt::next_frame();
  throw std::runtime_error{"melted"};
}

void faults() {
  takt::set_fatal_handler([](std::string_view /*message*/) { expect(false); });
  int reported = 0;
  takt::World world;
  world.spawn({.name = "reactor"}, melt);
  try {
    steps(world, 2);
  } catch (const takt::Fault& fault) {
    ++reported;
    const takt::Error& error = fault;
    expect(std::strstr(error.what(), "melted") != nullptr && fault.failures().size() == 1);
    const takt::Failure& failure = fault.failures().front();
    expect(failure.message == "melted" && failure.frame == 2 && failure.task == "reactor");
    expect(failure.spawned_at.line() > 0 && !failure.awaits.empty() && failure.exception != nullptr);
  }
  world.on_fault([&](const takt::Fault& /*fault*/) { ++reported; });
  world.spawn(melt);
  steps(world, 2);
  expect(reported == 2 && std::string_view{takt::Error{"mine"}.what()} == "mine");
}

}  // namespace released::core

void released::use_core() {
  core::waits();
  core::phases();
  core::scopes();
  core::signals();
  core::pools();
  core::snapshots();
  core::faults();
}
