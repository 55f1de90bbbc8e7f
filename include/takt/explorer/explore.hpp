#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <source_location>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "takt/explorer/hints.hpp"
#include "takt/game.hpp"
#include "takt/input_log.hpp"
#include "takt/replay.hpp"
#include "takt/saves/save.hpp"
#include "takt/stepper.hpp"
#include "takt/time.hpp"
#include "takt/world.hpp"

namespace takt {

struct ExploreProgress {
  Seconds time{};
  std::int64_t frames = 0;  ///< run in all worlds together
  std::int64_t states = 0;  ///< told apart, summed over the threads, so one state may count in each
  std::int64_t faults = 0;
  bool shortening = false;  ///< the search is over
};

struct ExploreOptions {
  /// The search ends at the first of these two limits. Give at least one. Shortening then has the time that
  /// is left, and at least a quarter of `time` or one second.
  std::optional<Seconds> time{};
  std::optional<std::int64_t> frames{};
  /// A watch. The search ends once it is true, or not zero.
  std::string goal{};
  /// The search ends once it has this many distinct faults.
  std::int64_t fault_limit = 100;
  /// Of the explorer's own choices. Equal options give the same search, as far as the `time` lets it go.
  std::uint64_t seed = 0;
  /// Each has a world of its own. Zero is one for each core. A game that tracks outside state gets one.
  int threads = 1;
  /// For snapshots and states, of all threads together. The worlds themselves come on top.
  std::size_t memory_budget = std::size_t{512} << 20U;
  /// Runs every frame as `checked` does, and not only a few. A `Divergence` counts as a fault.
  bool check = false;
  /// Of each world. They have no executor.
  WorldOptions world{};
  /// For a `Game`: search on from the end of a replay or from a save, with its seed and rules. Each finding
  /// begins with that.
  std::variant<std::monostate, Replay, Save> start{};
  ExploreHints hints{};
  /// Called about ten times a second, on the caller's thread. False ends the search and the shortening.
  std::function<bool(const ExploreProgress&)> progress{};
  /// For a `Game`: a folder of replays that searches share, also across machines and patches. The search
  /// begins by playing them, and ends by adding its own. Give all of them one `world.seed`.
  std::filesystem::path pool{};
};

/// A way to the goal or to a fault. `Record` is a `Replay`, or a stepper's `InputLog`.
template <class Record>
struct Finding {
  std::string message;  ///< the fault's report. Empty for the goal
  Record replay;        ///< its last frame is the one that fails, or reaches the goal
  /// Counted from the start of the search.
  std::int64_t frames_before_shortening = 0;
  /// A fresh world did the same with this input. If not, the game depends on state outside its world.
  bool verified = false;
  /// No press can be left out. A long way may need more time for that.
  bool minimal = false;
};

/// A kind of place that the search has reached: a new stack of scenes, or the first wait in a function.
template <class Record>
struct ExploredPlace {
  std::vector<std::string> scenes;  ///< their types, the lowest first
  std::string function;             ///< empty for a new stack
  Record replay;
};

/// A `co_await` that tasks reached, and none got past.
struct UnpassedAwait {
  std::string function;
  std::source_location where;
};

template <class Record>
struct Exploration {
  std::optional<Finding<Record>> goal;
  std::vector<Finding<Record>> faults;  ///< each distinct one once, in the order found
  ExploreProgress search;               ///< as it ended, before the shortening
  std::vector<UnpassedAwait> unpassed;  ///< by file and line
  std::vector<std::string> notes;       ///< for people: what it made of the watches and the hints
  std::vector<std::string> scenes{};    ///< the types of all that were open
  std::vector<ExploredPlace<Record>> places{};
};

/// If one is given, the explorer catches crashes and frames that take more than three seconds. It calls this
/// on another thread, with that fault first and none shortened, and then ends the process with status 1.
template <class Record>
using CrashHandler = std::function<void(const Exploration<Record>&)>;

/// Plays the game with its own actions. A game that cannot be rewound is an `Error` with the cause, and a
/// goal that it never watches is one that lists the watches.
[[nodiscard]] Exploration<Replay> explore(const Game& game, const ExploreOptions& options,
                                          const CrashHandler<Replay>& on_crash = {});

namespace detail {

/// A stepper whose inputs go by their numbers.
struct ChoiceStepper {
  std::function<void(std::size_t, Deliveries)> step;
  std::function<std::vector<Delivery>()> collect;
};

Exploration<InputLog<std::size_t>> explore_choices(const std::function<ChoiceStepper(World&)>& make,
                                                   std::size_t count, const ExploreOptions& options,
                                                   const CrashHandler<InputLog<std::size_t>>& on_crash);

/// The same result, with `convert` applied to each finding and each place.
template <class To, class From, class Convert>
Exploration<To> with_records(const Exploration<From>& from, const Convert& convert) {
  const auto converted = [&](const Finding<From>& each) {
    return Finding<To>{each.message, convert(each), each.frames_before_shortening, each.verified,
                       each.minimal};
  };
  Exploration<To> to{{}, {}, from.search, from.unpassed, from.notes, from.scenes};
  for (const ExploredPlace<From>& place : from.places)
    to.places.push_back({place.scenes, place.function, convert(place)});
  if (from.goal) to.goal = converted(*from.goal);
  for (const Finding<From>& fault : from.faults) to.faults.push_back(converted(fault));
  return to;
}

}  // namespace detail

/// Plays a game that has its own loop. `make` builds it in a fresh world, and is called for each world.
/// Each frame gets one of `inputs`. The first should be the one that does nothing, which shortening prefers.
template <class In>
[[nodiscard]] Exploration<InputLog<In>> explore(
    const std::type_identity_t<std::function<Stepper<In>(World&)>>& make, const std::vector<In>& inputs,
    const ExploreOptions& options, const std::type_identity_t<CrashHandler<InputLog<In>>>& on_crash = {}) {
  using Choices = InputLog<std::size_t>;
  const auto make_numbered = [&](World& world) {
    const Stepper<In> stepper = make(world);
    return detail::ChoiceStepper{
        [stepper, &inputs](std::size_t choice, Deliveries arrived) { stepper.step(inputs[choice], arrived); },
        [stepper] { return stepper.collect(); }};
  };
  const auto typed = [&](const Exploration<Choices>& found) {
    return detail::with_records<InputLog<In>>(found, [&](const auto& finding) {
      const Choices& choices = finding.replay;
      InputLog<In> log{choices.first_frame()};
      for (std::int64_t frame = choices.first_frame() + 1; frame <= choices.last_frame(); ++frame)
        log.push(inputs[choices.input(frame)], choices.deliveries(frame));
      return log;
    });
  };
  CrashHandler<Choices> on_numbered_crash;
  if (on_crash) on_numbered_crash = [&](const Exploration<Choices>& found) { on_crash(typed(found)); };
  return typed(detail::explore_choices(make_numbered, inputs.size(), options, on_numbered_crash));
}

}  // namespace takt
