#pragma once

#include <cstdint>
#include <memory>

#include "takt/net/link.hpp"
#include "takt/time.hpp"

namespace takt::net {

/// What happens to packets on their way, in one direction. A negative time, or a chance that is not from 0 to
/// 1, is an `Error`.
struct Conditions {
  Seconds latency{};  ///< half of the round trip
  Seconds jitter{};   ///< each packet takes up to this much more or less
  double loss = 0;
  double duplication = 0;
  double reordering = 0;  ///< such a packet takes up to twice as long, so later ones overtake it
};

/// Links between a listener and its joiners within one process, for tests. The same seed and the same calls
/// give the same losses on every machine. It owns its links.
class SimulatedNetwork {
 public:
  explicit SimulatedNetwork(const Conditions& conditions = {}, std::uint64_t seed = 0);
  SimulatedNetwork(const SimulatedNetwork&) = delete;
  SimulatedNetwork& operator=(const SimulatedNetwork&) = delete;
  ~SimulatedNetwork();

  [[nodiscard]] Link& listener() noexcept;
  /// A new joiner's link. It connects within a round trip.
  [[nodiscard]] Link& join();

  /// Changes one joiner's conditions, for the packets that are sent from now on. A link that is not from this
  /// network's `join` is an `Error`.
  void set_conditions(const Link& joiner, const Conditions& to_listener, const Conditions& from_listener);

  /// Lets time pass.
  void advance(Seconds elapsed);

 private:
  class End;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace takt::net
