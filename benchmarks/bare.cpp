#include <coroutine>
#include <cstddef>
#include <exception>
#include <utility>
#include <vector>

#include "workloads.hpp"

// The unit of all ratios: a vector of coroutine handles with default allocation, each resumed once a frame.

namespace bare {
namespace {

using namespace workloads;

struct Coroutine {
  struct promise_type {
    Coroutine get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
  std::coroutine_handle<> handle;
};

Coroutine run(Count& count) {
  for (;;) {
    ++count;
    co_await std::suspend_always{};
  }
}

Coroutine live_briefly(Count& count) {
  co_await std::suspend_always{};
  ++count;
}

struct Loop {
  ~Loop() {
    for (const auto task : tasks) task.destroy();
  }
  void step() {
    for (const auto task : tasks) task.resume();
  }
  [[nodiscard]] Count result() const { return count; }

  std::vector<std::coroutine_handle<>> tasks;
  Count count = 0;
};

struct Running : Loop {
  explicit Running(Count n) {
    for (Count i = 0; i < n; ++i) tasks.push_back(run(count).handle);
  }
};

struct Spawning : Loop {
  explicit Spawning(Count n) : each_frame(n) {}
  void step() {
    for (Count i = 0; i < each_frame; ++i) tasks.push_back(live_briefly(count).handle);
    std::erase_if(tasks, [](std::coroutine_handle<> task) {
      task.resume();
      if (!task.done()) return false;
      task.destroy();
      return true;
    });
  }
  Count each_frame;
};

// It keeps the order of spawning, as Takt does.
struct Aged : Running {
  explicit Aged(Count n) : Running(n) {
    Dice dice;
    for (Count frame = 0; frame < aging_frames; ++frame) {
      for (Count i = 0; i < replaced_each_frame; ++i) {
        std::size_t victim = 0;
        do victim = static_cast<std::size_t>(dice.roll(std::ssize(tasks)));
        while (!tasks[victim]);
        std::exchange(tasks[victim], nullptr).destroy();
        tasks.push_back(run(count).handle);
      }
      std::erase(tasks, std::coroutine_handle<>{});
    }
  }
};

[[maybe_unused]] const bool entered = enter<Running>("bare", running.with(10'000)) &&
                                      enter<Running>("bare", running) &&
                                      enter<Running>("bare", running.with(1'000'000)) &&
                                      enter<Spawning>("bare", spawning) && enter<Aged>("bare", aged);

}  // namespace
}  // namespace bare
