// Work that must cost about ten times as much for ten times the size, and what a pause and the memory limit
// cost. It prints the table of docs/performance.md.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <limits>
#include <optional>
#include <takt/debug.hpp>
#include <takt/gameplay.hpp>
#include <takt/reconciler.hpp>
#include <vector>

namespace {

using takt::Task;

/// Each case sets its world up, and gives the seconds of the part that counts.
using Case = std::function<double(int size)>;

double timed(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return takt::Seconds{std::chrono::steady_clock::now() - start}.count();
}

double best_of(const Case& run, int size) {
  double best = std::numeric_limits<double>::infinity();
  for (int round = 0; round < 7; ++round) best = std::min(best, run(size));
  return best;
}

void check(bool right) {
  if (right) return;
  std::fputs("wrong result\n", stderr);
  std::abort();
}

void steps(takt::World& world, int count) {
  for (int i = 0; i < count; ++i) world.step();
}

Task<> idle() { co_await takt::forever(); }

double serve_claims(int size) {
  takt::World world;
  auto& legs = world.make<takt::Exclusive>();
  for (int i = 0; i < size; ++i)
    world.spawn([&legs, i]() -> Task<> { co_await legs.claim(-(i % 7), takt::wait_frames(0)); });
  const double seconds = timed([&] { steps(world, size + 1); });
  check(world.scope().size() == 0);
  return seconds;
}

double skip_sequences(int size) {
  takt::World world;
  auto& request = world.make<takt::Pulse>();
  for (int i = 0; i < size; ++i) {
    world.spawn([&]() -> Task<> { co_await takt::skippable(request, takt::skipping()); });
    world.spawn([&]() -> Task<> { co_await takt::unskippable(takt::wait_frames(0)); });
  }
  const double seconds = timed([&] {
    steps(world, 10);
    request.emit();
    steps(world, 2);
  });
  check(world.scope().size() == 0);
  return seconds;
}

double destroy_made_scopes(int size) {
  takt::World world;
  std::optional<takt::Scope> outermost{std::in_place, world};
  takt::Scope* scope = &*outermost;
  for (int i = 0; i < size; ++i) (scope = &scope->make<takt::Scope>())->spawn(idle);
  world.step();
  return timed([&] { outermost.reset(); });
}

Task<> nest(int levels, takt::Scope& outermost) {
  takt::Scope scope;
  scope.make<takt::Scope>();
  if (levels > 0) scope.spawn(nest, levels - 1, outermost);
  if (levels > 0) co_await takt::forever();
  co_await takt::next_frame();
  outermost.cancel();
}

double cancel_from_within(int size) {
  takt::World world;
  auto& outermost = world.make<takt::Scope>();
  outermost.spawn(nest, size, outermost);
  world.step();
  const double seconds = timed([&] { world.step(); });
  check(takt::WorldView{world}.task_count() == 0);
  return seconds;
}

struct OnlyEqual {
  int id;
  bool operator==(const OnlyEqual&) const = default;
};

/// A correction that brings the effects in reverse, and of which `replaced` says whether all are new.
template <class Effect, bool replaced>
double correct_effects(int size) {
  std::vector<Effect> first;
  std::vector<Effect> second;
  for (int i = 0; i < size; ++i) {
    first.push_back({i});
    second.push_back({(replaced ? 2 * size : size - 1) - i});
  }
  int stopped = 0;
  takt::Reconciler<Effect> reconciler{{.stop = [&](const Effect&, std::uint64_t) { ++stopped; }}};
  reconciler.record(1, first);
  const double seconds = timed([&] { reconciler.record(1, second); });
  check(stopped == (replaced ? size : 0));
  return seconds;
}

struct Ordered {
  int id;
  auto operator<=>(const Ordered&) const = default;
};

double feed_readers(int size) {
  takt::World world;
  auto& queue = world.make<takt::Queue<int>>();
  for (int i = 0; i < size; ++i) world.spawn([&]() -> Task<> { co_await queue.pop(); });
  const double seconds = timed([&] {
    for (int i = 0; i <= size; ++i, world.step()) queue.push(i);
  });
  check(world.scope().size() == 0);
  return seconds;
}

struct Mover {
  void update() { x.set(x.get() + 1); }
  takt::Signal<int> x;
};

struct PlainMover {
  void update() { ++x; }
  int x = 0;
};

template <class Actor>
double run_actors(bool paused) {
  takt::World world;
  auto& scope = world.make<takt::Scope>();
  auto& actors = scope.make<takt::Actors<Actor>>();
  for (int i = 0; i < 20'000; ++i) actors.add();
  steps(world, 2);
  const takt::PauseToken pause = paused ? scope.pause() : takt::PauseToken{};
  steps(world, 2);
  return timed([&] { steps(world, 20); });
}

/// Frees and takes blocks of changing sizes, in a world that is full to its limit or has room.
double churn(bool at_limit) {
  constexpr std::size_t limit = std::size_t{16} << 20U;
  takt::World world{{.memory_limit = at_limit ? limit : 4 * limit}};
  takt::Allocator<std::byte> allocator{world};
  std::vector<std::byte*> blocks;
  while (takt::WorldView{world}.memory().used + 64 <= limit) blocks.push_back(allocator.allocate(64));
  for (std::size_t i = 0; i < blocks.size(); i += 2) allocator.deallocate(blocks[i], 64);
  return timed([&] {
    for (std::size_t i = 0; i < 50'000; ++i) {
      static_cast<void>(allocator.allocate(48));
      allocator.deallocate(blocks[(2 * i) + 1], 64);
    }
  });
}

}  // namespace

int main() {
  std::puts("| Work | 1,000, us | 10,000, us | Ratio |\n|---|---|---|---|");
  for (const auto& [name, run] : std::initializer_list<std::pair<const char*, Case>>{
           {"claims on one `Exclusive`, all served", serve_claims},
           {"`skippable` and `unskippable` sequences", skip_sequences},
           {"nested scopes, destroyed from outside", destroy_made_scopes},
           {"nested tasks with scopes, cancelled by the innermost", cancel_from_within},
           {"effects with only `==`, corrected into reverse order", correct_effects<OnlyEqual, false>},
           {"effects with `<=>`, all replaced", correct_effects<Ordered, true>},
           {"effects with only `==`, all replaced", correct_effects<OnlyEqual, true>},
           {"readers of one `Queue`, all served", feed_readers}}) {
    const double small = best_of(run, 1'000);
    const double large = best_of(run, 10'000);
    std::printf("| %s | %.0f | %.0f | %.1f |\n", name, 1e6 * small, 1e6 * large, large / small);
  }

  const auto share = [](double (*run)(bool)) {
    const Case either = [run](int which) { return run(which != 0); };
    return best_of(either, 1) / best_of(either, 0);
  };
  std::printf("\n20,000 paused actors cost %.2f%% of running ones, or %.2f%% if each sets a signal.\n",
              100 * share(run_actors<PlainMover>), 100 * share(run_actors<Mover>));
  std::printf("Allocating at the memory limit takes %.1f times as long as below it.\n", share(churn));
}
