#pragma once

#include <exception>
#include <functional>
#include <optional>

#include "takt/error.hpp"

namespace takt {
class World;
}

namespace takt::detail {

/// How one call of a step function went. Errors are held here until the caller has recorded the frame,
/// and are dropped if the frame has run before.
struct Outcome {
  /// Calls `work`. The world's fault handler is not called.
  static Outcome of(World& world, const std::function<void()>& work);
  /// The same for a `step` that must run one frame or throw.
  static Outcome of_frame(World& world, const std::function<void()>& step);

  /// Throws what the step threw, or does with its fault what `World::step` would have done.
  void report(World& world) const;

  [[nodiscard]] bool failed() const noexcept { return fault || exception; }

  bool advanced = false;  // false only with an exception
  std::optional<Fault> fault;
  std::exception_ptr exception;
};

}  // namespace takt::detail
