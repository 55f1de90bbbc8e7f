#pragma once

#include <cstdint>
#include <source_location>
#include <string_view>

#include "takt/detail/base/list.hpp"
#include "takt/detail/tasks/context.hpp"

namespace takt::detail {

/// What the scheduler tells an `Observer`.
class Probe : Link<Probe> {
 public:
  virtual void begin_frame(std::int64_t frame) = 0;
  virtual void end_frame() = 0;
  virtual void begin_turn_of(TaskRecord& task) = 0;
  virtual void end_turn() = 0;
  /// A coroutine goes on from this `co_await`, or from its start.
  virtual void resume_from(const std::source_location& /*where*/) {}
  virtual void begin_span(std::string_view name) = 0;
  virtual void end_span() = 0;

 protected:
  Probe() = default;
  ~Probe() = default;

 private:
  friend class List<Probe, Probe>;
};

}  // namespace takt::detail
