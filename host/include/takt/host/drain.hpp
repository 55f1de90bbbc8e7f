#pragma once

#include <functional>
#include <type_traits>
#include <utility>

#include "takt/outbox.hpp"
#include "takt/simulation.hpp"

namespace takt::host {

/// Connects an `Outbox` in the scenes' shared state to a function outside the world:
///
///     options.drains.emplace_back(&Progress::trophies, [](const Trophy& trophy) { grant(trophy); });
class Drain {
 public:
  /// `handle` must not change the world. If it throws, the run ends with that error.
  template <class Shared, class T>
  Drain(Outbox<T> Shared::* outbox, std::type_identity_t<std::function<void(const T&)>> handle)
      : run_([outbox, handle = std::move(handle)](Simulation& simulation) {
          simulation.drain(outbox, handle);
        }),
        has_effects_([outbox](const Simulation& simulation) {
          bool any = false;
          simulation.drain(outbox, [&](const T& /*effect*/) { any = true; });
          return any;
        }) {}

  /// Calls `handle` for each effect of the frame that has just run, in the order emitted. It is an `Error` if
  /// `Shared` is not the type that the scenes share.
  void operator()(Simulation& simulation) const { run_(simulation); }
  [[nodiscard]] bool has_effects(const Simulation& simulation) const { return has_effects_(simulation); }

 private:
  std::function<void(Simulation&)> run_;
  std::function<bool(const Simulation&)> has_effects_;
};

}  // namespace takt::host
