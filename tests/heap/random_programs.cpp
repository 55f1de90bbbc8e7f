// Seeded random programs over standard containers. Played with rollbacks, each must give what it gives when
// played plainly, or else be refused. One that marks its log and its cache must never be refused.
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "takt/takt.hpp"

namespace {

using takt::Task;

std::string text_of(int number) {
  return std::string(static_cast<std::size_t>(16 + (number % 40)), static_cast<char>('a' + (number % 26)));
}
bool is_whole(const std::string& text) {
  return text.size() >= 16 && text.find_first_not_of(text[0]) == std::string::npos;
}

/// What lies outside the world.
struct Beyond {
  bool marked = false;
  int kinds = 0;  // a bit for each of the three that the program uses
  std::vector<std::string> log;
  std::map<int, std::vector<int>> cache;
  std::string last;

  [[nodiscard]] bool intact() const {
    for (const auto& [key, values] : cache)
      if (values != std::vector<int>(static_cast<std::size_t>(key) + 1, key)) return false;
    return std::ranges::all_of(log, is_whole) && (last.empty() || is_whole(last));
  }
};

struct State {
  std::vector<std::string> names;
  std::map<int, std::unique_ptr<std::deque<int>>> queues;
  std::set<std::string> seen;
  std::shared_ptr<std::vector<int>> shared;
  std::function<int()> call = [] { return 0; };
  takt::Digest sum;
};

int use_beyond(Beyond& beyond, int number) {
  std::optional<takt::Outside> outside;
  if (beyond.marked) outside.emplace();
  if ((beyond.kinds & (1 << (number % 3))) == 0) return 0;
  if (number % 3 == 0) beyond.log.push_back(text_of(number));
  if (number % 3 == 1) beyond.last = text_of(number);
  if (number % 3 != 2) return 0;
  const int key = number % 20;
  return beyond.cache.try_emplace(key, static_cast<std::size_t>(key) + 1, key).first->second.back();
}

Task<std::string> walk(State& state, int number) {
  std::string trail;
  for (const int cell : std::vector<int>(static_cast<std::size_t>(1 + (number % 4)), number)) {
    trail += text_of(cell);
    const std::shared_ptr<std::vector<int>> held = state.shared;
    co_await takt::next_frame();
    if (held) held->push_back(cell);
  }
  if (number % 5 == 0) throw std::runtime_error{trail};
  co_return trail;
}

Task<> act(State& state, Beyond& beyond, std::vector<int> numbers) {
  for (const int number : numbers) {
    switch (takt::random(0, 10)) {
      case 0: state.names.push_back(text_of(number)); break;
      case 1: state.names = {state.names.begin() + (std::ssize(state.names) / 2), state.names.end()}; break;
      case 2:
        state.queues[number % 5] =
            std::make_unique<std::deque<int>>(static_cast<std::size_t>(number), number);
        break;
      case 3: state.queues.erase(number % 5); break;
      case 4: state.seen.erase(state.seen.insert(text_of(number)).first, state.seen.end()); break;
      case 5: state.shared = std::make_shared<std::vector<int>>(3, number); break;
      case 6:
        state.call = [text = text_of(number), before = state.call()] { return (before + text.back()) % 999; };
        break;
      case 7: state.sum.add(use_beyond(beyond, number)); break;
      case 8:
        if (numbers.size() > 8)
          takt::current_scope().spawn(act, state, beyond, std::vector(numbers.begin(), numbers.begin() + 6));
        break;
      case 9: co_await takt::any(walk(state, (5 * number) + 1), takt::wait_frames(2)); break;
      default: try { state.seen.insert(co_await walk(state, number));
        } catch (const std::runtime_error& error) {
          state.names.emplace_back(error.what());
        }
    }
  }
}

enum class Result : std::uint8_t { right, refused, wrong };

struct Run {
  Run(unsigned seed, bool marked) : world({.seed = seed}), state(world.make<State>()) {
    std::mt19937 dice{seed};
    beyond.marked = marked;
    beyond.kinds = static_cast<int>(dice() % 8);
    if (seed % 2 == 0) beyond.log.reserve(10'000);
    for (int task = 0; task < 3; ++task) {
      std::vector<int> numbers(200);
      for (int& number : numbers) number = static_cast<int>(dice() % 200);
      world.spawn(act, state, beyond, std::move(numbers));
    }
  }

  [[nodiscard]] std::uint64_t digest() const {
    takt::Digest all = state.sum;
    all.add(world.checksum(), state.names, state.seen, state.call());
    for (const auto& [key, queue] : state.queues) all.add(key, *queue);
    if (state.shared) all.add(*state.shared);
    return all.value();
  }

  Beyond beyond;
  takt::World world;
  State& state;
};

Result play(unsigned seed, bool marked) {
  constexpr int frames = 60;
  std::vector<std::uint64_t> expected;
  for (Run plain{seed, marked}; plain.world.frame() <= frames; plain.world.step())
    expected.push_back(plain.digest());

  Run run{seed, marked};
  std::mt19937 dice{seed};
  std::vector<takt::Snapshot> saved;
  while (run.world.frame() < frames) {
    saved.resize(static_cast<std::size_t>(run.world.frame()));
    saved.push_back(run.world.snapshot());
    run.world.step();
    try {
      if (dice() % 6 == 0)
        run.world.restore(saved[saved.size() - 1 - (dice() % std::min<std::size_t>(saved.size(), 6))]);
    } catch (const takt::Error&) {
      return marked || !run.beyond.intact() ? Result::wrong : Result::refused;
    }
    if (run.digest() != expected[static_cast<std::size_t>(run.world.frame())] || !run.beyond.intact())
      return Result::wrong;
  }
  return Result::right;
}

}  // namespace

int main(int argc, char** argv) {
  const auto count = static_cast<unsigned>(argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 40);
  std::map<Result, int> results;
  for (unsigned seed = 0; seed < count; ++seed) {
    for (const bool marked : {true, false}) {
      const Result result = play(seed, marked);
      if (result == Result::wrong) std::printf("Wrong: seed %u, %s.\n", seed, marked ? "marked" : "unmarked");
      ++results[result];
    }
  }
  std::printf("%d right, %d refused, %d wrong\n", results[Result::right], results[Result::refused],
              results[Result::wrong]);
  return results[Result::wrong] == 0 && results[Result::refused] > 0 ? 0 : 1;
}
