#pragma once

#include <concepts>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

#include "takt/delivery.hpp"
#include "takt/detail/replay/outcome.hpp"
#include "takt/inbox.hpp"
#include "takt/world.hpp"

namespace takt {

class Simulation;

/// Pairs a world with the function that runs one frame of it from an input of type `In`. `History`,
/// `Rollback` and `checked` take one. The world must outlive it, and nothing but that function may change the
/// world.
template <class In>
class Stepper {
 public:
  /// `step` writes the input into the world and calls `world.step()` once. It is called again for frames that
  /// are run again, so it should do nothing else. With an `inbox`, results are delivered before `step`.
  Stepper(World& world, std::function<void(const In&)> step, Inbox* inbox = nullptr)
      : world_(&world),
        inbox_(inbox),
        step_([step = std::move(step), inbox](const In& input, Deliveries arrived) {
          if (inbox) inbox->deliver(arrived);
          step(input);
        }) {}

  /// From a `Simulation`, or any type with the same `world()`, `inbox()` and `step(input, deliveries)`.
  template <class Source>
    requires requires(Source& source, const In& input) {
      { source.inbox() } -> std::same_as<Inbox&>;
      source.step(input, Deliveries{});
    }
  Stepper(Source& source)
      : world_(&source.world()),
        inbox_(&source.inbox()),
        step_([&source](const In& input, Deliveries arrived) { source.step(input, arrived); }) {
    if constexpr (std::is_base_of_v<Simulation, Source>) simulation_ = &source;
  }

  [[nodiscard]] World& world() const noexcept { return *world_; }

  /// What the inbox has for the next frame, if there is an inbox.
  [[nodiscard]] std::vector<Delivery> collect() const {
    return inbox_ ? inbox_->collect() : std::vector<Delivery>{};
  }

  /// Runs one frame. A `Fault` is thrown, or goes to the world's handler, once the step function has
  /// returned.
  void step(const In& input, Deliveries deliveries) const {
    attempt_frame(*this, input, deliveries).report(*world_);
  }
  void step(const In& input) const { step(input, collect()); }

 private:
  template <class T>
  friend Stepper<T> checked(Stepper<T> stepper);

  /// For Takt's own drivers, which record the frame before they report how it went.
  [[nodiscard]] friend detail::Outcome attempt_frame(const Stepper& stepper, const In& input,
                                                     Deliveries deliveries) {
    const auto call = [&] { stepper.step_(input, deliveries); };
    return detail::Outcome::of_frame(*stepper.world_, std::cref(call));
  }

  World* world_;
  Inbox* inbox_;
  const Simulation* simulation_ = nullptr;
  std::function<void(const In&, Deliveries)> step_;
};

}  // namespace takt
