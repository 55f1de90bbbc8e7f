#pragma once

#include <cstdint>
#include <string_view>

#include "takt/detail/tasks/probe.hpp"
#include "takt/detail/world/span.hpp"
#include "takt/inspect.hpp"

namespace takt {

/// The base class of a profiler or a tracer. It is told of the work that a world does, for as long as both
/// live. A world may have any number, and one that has none pays nothing. Observers do not rewind.
///
/// Each `begin` has its `end`, on the same thread, and they nest. The calls must not throw, change the world,
/// or make or destroy an observer.
class Observer : detail::Probe {
 public:
  /// During a step of that world, this is an `Error`.
  explicit Observer(World& world);
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  /// Around each step, with the number of its frame.
  void begin_frame(std::int64_t /*frame*/) override {}
  void end_frame() override {}

  /// Around each turn of a task, which includes its branches and its predicates. A sleeping task has no turn,
  /// except now and then to check its timer. The task may be gone by the end of its turn.
  virtual void begin_turn(TaskView /*task*/) {}
  void end_turn() override {}

  /// Around a named piece of parallel work. These two come from any thread, and from several at once.
  void begin_span(std::string_view /*name*/) override {}
  void end_span() override {}

 private:
  void begin_turn_of(detail::TaskRecord& task) final { begin_turn(TaskView{task}); }
};

}  // namespace takt
