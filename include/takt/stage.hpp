#pragma once

#include <cstdint>
#include <source_location>
#include <string_view>
#include <utility>

#include "takt/action_buffer.hpp"
#include "takt/containers.hpp"
#include "takt/detail/parallel/systems.hpp"
#include "takt/detail/signals/member.hpp"
#include "takt/phase.hpp"
#include "takt/system.hpp"
#include "takt/task_handle.hpp"

namespace takt {
namespace detail {

/// The half of a `Stage` that does not depend on the state's type.
class StageCore final : public Member {
 public:
  explicit StageCore(std::string_view name);
  ~StageCore();

  template <class Kind, class... Args>
  System& add(std::string_view name, const std::source_location& site, Args&... args) {
    check_idle("Adding a system");
    auto box = Box<Kind>::make(node(), args...);
    System& system = box->value;
    return adopt(system, std::move(box), name, site);
  }

  void order(System& earlier, System& later);
  void run();
  TaskHandle start(Phase phase, const std::source_location& site);

  Tally tally;

 private:
  friend class StageRun;

  bool end_phase(unsigned /*phase*/) noexcept override { return false; }
  void check_idle(const char* action) const;
  System& adopt(System& system, Owned<> owned, std::string_view name, const std::source_location& site);
  void sort();

  string name_;
  vector<Owned<>> owned_;
  vector<System*> systems_;  // in the order in which their actions are applied, if `sorted_`
  bool sorted_ = true;
  bool running_ = false;
  TaskHandle task_;
};

}  // namespace detail

/// Runs systems in parallel, on the threads of the world's executor. They all read one `State`, and ask for
/// changes as actions, which are then applied in a fixed order. So the result is the same for any number of
/// threads.
///
/// A system is a function, or a lambda that captures nothing. While systems run, whatever would change the
/// world (a signal write, a spawn, an allocation) is an `Error`.
template <class State>
class Stage {
 public:
  /// Belongs to the current scope, and must lie in the world: make it with `make`, as a member of something
  /// made, or as a local of a task. Anywhere else is an `Error`. `state` must outlive it.
  Stage(std::string_view name, State& state) : core_(name), state_(&state) {}

  /// Adds `void fn(const State&, Tick&, ActionBuffer<...>&)`, which each run calls once.
  template <class Fn>
  System& add(std::string_view name, Fn fn, std::source_location site = std::source_location::current()) {
    return core_.add<detail::WholeSystem<State, Fn>>(name, site, *state_, fn);
  }

  /// Adds `void fn(const State&, const Item&, Tick&, ActionBuffer<...>&)`, which each run calls for every
  /// item, in chunks. Its actions are applied in the order of the items.
  ///
  /// `items` picks a `Pool` or a contiguous range from the state, as `&State::bullets` does. To learn which
  /// item it has, `fn` may take a `Handle<Item>` (for a pool) or a `std::size_t` before the item.
  template <class Select, class Fn>
  System& add_each(std::string_view name, Select items, Fn fn,
                   std::source_location site = std::source_location::current()) {
    return core_.add<detail::RangeSystem<State, Select, Fn, false>>(name, site, *state_, items, fn);
  }

  /// As `add_each`, but `fn` takes an `Item&` and may leave the actions out. It gets a copy, which replaces
  /// the item after all systems have run and before any action is applied.
  /// Two systems that update the same items make `run` an `Error`.
  template <class Select, class Fn>
  System& add_update(std::string_view name, Select items, Fn fn,
                     std::source_location site = std::source_location::current()) {
    return core_.add<detail::RangeSystem<State, Select, Fn, true>>(name, site, *state_, items, fn);
  }

  /// Runs the systems, then applies their actions on this thread: in the order given by `System::before` and
  /// `after`, and otherwise in the order added. No game time passes. It draws one number from the scope's
  /// stream.
  ///
  /// If systems throw, it changes none of the state and throws a `Fault` that names each. If an action
  /// throws, the earlier ones stand, the later ones are dropped, and the `Fault` names its system.
  void run() { core_.run(); }

  /// Spawns a task in the stage's scope that runs the stage in `phase` of every frame. The task ends with the
  /// stage, or when it fails or is cancelled. Calling `start` again while it lives is an `Error`.
  TaskHandle start(Phase phase, std::source_location site = std::source_location::current()) {
    return core_.start(phase, site);
  }

  /// How many actions all runs so far have applied, and how many they skipped since the target was gone.
  [[nodiscard]] std::uint64_t applied() const noexcept { return core_.tally.applied; }
  [[nodiscard]] std::uint64_t skipped() const noexcept { return core_.tally.skipped; }

 private:
  detail::StageCore core_;
  State* state_;
};

}  // namespace takt
