#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>
#include <memory>
#include <utility>
#include <vector>

#include "workloads.hpp"

// Stackful fibers under the plain scheduler that a game would write: a vector, and a frame to wake in.

namespace with_fibers {
namespace {

using namespace workloads;
using boost::context::fiber;

class Game {
 public:
  // The fibers are asked to return, as unwinding them would need larger stacks.
  ~Game() {
    quitting_ = true;
    for (Task& task : tasks_) task.body = std::move(task.body).resume();
  }

  void step() {
    ++frame_;
    bool ended = false;
    for (Task& task : tasks_) {
      if (task.wake > frame_) continue;
      task.body = std::move(task.body).resume();
      task.wake = wake_;
      ended |= !task.body;
    }
    if (ended) std::erase_if(tasks_, [](const Task& task) { return !task.body; });
  }

  [[nodiscard]] Count result() const { return count; }

  Count count = 0;

 protected:
  template <class Body>
  void spawn(Body body) {
    tasks_.push_back({fiber{std::allocator_arg, stacks_, [body](fiber&& scheduler) {
                              body(scheduler);
                              return std::move(scheduler);
                            }}});
  }

  /// False if the fiber must return.
  bool wait(fiber& scheduler, Count frames) {
    wake_ = frame_ + frames;
    scheduler = std::move(scheduler).resume();
    return !quitting_;
  }

 private:
  struct Task {
    fiber body;
    Count wake = 0;
  };

  // No power of two, or the tops of all stacks would compete for the same few cache sets.
  boost::context::pooled_fixedsize_stack stacks_{4096 + 256};
  std::vector<Task> tasks_;
  Count frame_ = 0;
  Count wake_ = 0;
  bool quitting_ = false;
};

template <int depth>
struct Running : Game {
  explicit Running(Count n) {
    for (Count i = 0; i < n; ++i) spawn([this](fiber& scheduler) { descend(scheduler, depth); });
  }
  [[gnu::noinline]] void descend(fiber& scheduler, int levels) {
    if (levels > 1) {
      descend(scheduler, levels - 1);
      benchmark::ClobberMemory();  // or it would be a tail call
      return;
    }
    do ++count;
    while (wait(scheduler, 1));
  }
};

struct Sleeping : Game {
  explicit Sleeping(Count n) {
    for (Count i = 0; i < n; ++i) {
      spawn([this, frames = period(i)](fiber& scheduler) {
        while (wait(scheduler, frames)) ++count;
      });
    }
  }
};

struct Polling : Game {
  explicit Polling(Count n) {
    for (Count i = 0; i < n; ++i) {
      spawn([this](fiber& scheduler) {
        while (!flag)
          if (!wait(scheduler, 1)) return;
        ++count;
      });
    }
  }
  Count result() {
    flag = true;
    step();
    return count;
  }
  bool flag = false;
};

struct Spawning : Game {
  explicit Spawning(Count n) : each_frame(n) {}
  void step() {
    for (Count i = 0; i < each_frame; ++i) {
      spawn([this](fiber& scheduler) {
        if (wait(scheduler, 1)) ++count;
      });
    }
    Game::step();
  }
  Count each_frame;
};

[[maybe_unused]] const bool entered = enter<Running<1>>("boost", running) &&
                                      enter<Running<nesting>>("boost", nested) &&
                                      enter<Sleeping>("boost", sleeping) &&
                                      enter<Polling>("boost", polling) && enter<Spawning>("boost", spawning);

}  // namespace
}  // namespace with_fibers
