#pragma once

#include <cstddef>
#include <cstdint>
#include <source_location>
#include <string_view>

#include "takt/containers.hpp"
#include "takt/random.hpp"

namespace takt {
namespace detail {

class StageCore;
class StageRun;
struct Extent;
struct Job;
struct Tally;

}  // namespace detail

/// What one call of a system knows besides the state. Time is that of the stage's scope.
class Tick {
 public:
  /// Stages make these. Make one yourself to test a system alone.
  Tick(std::int64_t frame, double dt, std::uint64_t seed) noexcept : frame_(frame), dt_(dt), stream_(seed) {}

  [[nodiscard]] std::int64_t frame() const noexcept { return frame_; }
  [[nodiscard]] double dt() const noexcept { return dt_; }

  /// As `takt::random`. Each run, system and item has a stream of its own, whichever thread draws from it.
  [[nodiscard]] double random() { return detail::random_unit(stream_); }
  template <class Low, class High>
  [[nodiscard]] auto random(Low low, High high) {
    return detail::random_in(stream_, low, high);
  }

 private:
  std::int64_t frame_;
  double dt_;
  std::uint64_t stream_;
};

/// A function that was added to a `Stage`, which owns it.
class System {
 public:
  System(const System&) = delete;
  System& operator=(const System&) = delete;

  /// Declares which system's actions are applied first. Both still read the same state. An order that would
  /// make a cycle is an `Error` that names the cycle and changes nothing. A system of another stage is also
  /// an `Error`.
  System& before(System& later);
  System& after(System& earlier);

  [[nodiscard]] std::string_view name() const noexcept { return name_; }

 protected:
  System() = default;
  ~System() = default;

 private:
  friend class detail::StageCore;
  friend class detail::StageRun;

  // A run calls these in this order. The middle two run on any thread.
  [[nodiscard]] virtual detail::Extent measure() = 0;
  virtual void work(detail::Job& job) const = 0;
  virtual void write_back(const detail::Job& /*job*/) const noexcept {}
  virtual void apply(const detail::Job& job, detail::Tally& tally) const = 0;

  detail::StageCore* stage_ = nullptr;
  std::size_t number_ = 0;  // in the order added
  string name_;
  std::source_location site_;
  vector<System*> later_;
};

}  // namespace takt
