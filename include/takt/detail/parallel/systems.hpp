#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <functional>
#include <memory>
#include <ranges>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "takt/action_buffer.hpp"
#include "takt/detail/base/mix.hpp"
#include "takt/detail/tasks/binding.hpp"
#include "takt/pool.hpp"
#include "takt/system.hpp"

// The typed half of a stage: the loops that call a user's systems and actions.

namespace takt::detail {

/// How much a system has to do in one run.
struct Extent {
  std::size_t count = 1;
  std::span<const std::byte> updated{};  // the memory that its items will be written back to
};

/// What the calls of one system in one run have in common.
struct Ticks {
  /// Items take stretches of one stream that lie 2^32 draws apart, so the chunking changes no draw.
  [[nodiscard]] Tick of_item(std::uint64_t item) const noexcept {
    return {frame, dt, seed + ((item << 32U) * 0x9e3779b97f4a7c15)};
  }

  std::int64_t frame = 0;
  double dt = 0;
  std::uint64_t seed = 0;
};

/// One system's work on some of its items. Aligned, so that threads share no cache line.
struct alignas(cache_line) Job {
  const System* system = nullptr;
  std::size_t begin = 0, end = 0;
  Ticks ticks;
  Buffer actions;
  Buffer items;
  std::exception_ptr exception;
  int ordinary_blocks = 0;  // see `Context`
};

struct Tally {
  std::uint64_t applied = 0, skipped = 0;
};

template <class Action, class State>
void apply_action(const Action& action, State& state, Tally& tally) {
  if constexpr (requires { action.apply(state, *action.target(state)); }) {
    const auto target = action.target(state);
    if (!target) {
      ++tally.skipped;
      return;
    }
    action.apply(state, *target);
  } else if constexpr (requires { action.apply(state); } && !requires { action.target(state); }) {
    action.apply(state);
  } else {
    static_assert(never<Action>,
                  "An action needs either 'void apply(State&) const', or both 'Entity* target(State&) const' "
                  "and 'void apply(State&, Entity&) const'.");
  }
  ++tally.applied;
}

/// Serves a system whose last parameter is a `List`. This one is for a system with no actions.
template <class State, class List>
struct ActionList {
  template <class... Args>
  static constexpr bool fits = std::is_invocable_r_v<void, Args...>;

  template <class Fn, class... Args>
  static void call(Job& /*job*/, const Fn& fn, Args&... args) {
    fn(args...);
  }
  static void apply(const Job& /*job*/, State& /*state*/, Tally& /*tally*/) {}
};

template <class State, class... Kinds>
struct ActionList<State, ActionBuffer<Kinds...>&> {
  template <class... Args>
  static constexpr bool fits = std::is_invocable_r_v<void, Args..., ActionBuffer<Kinds...>&>;

  template <class Fn, class... Args>
  static void call(Job& job, const Fn& fn, Args&... args) {
    ActionBuffer<Kinds...> actions{job.actions};
    fn(args..., actions);
  }

  static void apply(const Job& job, State& state, Tally& tally) {
    using Stored = typename ActionBuffer<Kinds...>::Stored;
    const auto* first = reinterpret_cast<const Stored*>(job.actions.data());
    for (const Stored& stored : std::span{first, job.actions.size() / sizeof(Stored)}) {
      if constexpr (sizeof...(Kinds) == 1) {
        apply_action(stored, state, tally);
      } else {
        std::visit([&](const auto& action) { apply_action(action, state, tally); }, stored);
      }
    }
  }
};

template <class Fn>
inline constexpr std::size_t arity = std::tuple_size_v<typename Signature<Fn>::Parameters>;

template <class State, class Fn>
class TypedSystem : public System {
  static_assert(std::is_empty_v<Fn> || std::is_pointer_v<Fn>,
                "A system captures nothing, so that threads share nothing mutable. Pass a function or a "
                "lambda with [], and put what it needs in the state.");
  static_assert(arity<Fn> > 0, "Spell out the types of a system's parameters: they cannot be auto.");

 protected:
  using List = ActionList<State, Parameter<Fn, arity<Fn> - 1>>;

  TypedSystem(State& state, Fn fn) : state_(&state), fn_(fn) {}
  ~TypedSystem() = default;

  State* state_;
  Fn fn_;

 private:
  void apply(const Job& job, Tally& tally) const final { List::apply(job, *state_, tally); }
};

/// Called once in a run.
template <class State, class Fn>
class WholeSystem final : public TypedSystem<State, Fn> {
  using List = typename TypedSystem<State, Fn>::List;
  static_assert(
      List::template fits<const Fn&, const State&, Tick&>,
      "Stage::add takes a function void(const State&, takt::Tick&, takt::ActionBuffer<...>&). The state "
      "is const to it: push an action to change it.");

 public:
  WholeSystem(State& state, Fn fn) : TypedSystem<State, Fn>(state, fn) {}

 private:
  Extent measure() override { return {}; }

  void work(Job& job) const override {
    Tick tick = job.ticks.of_item(0);
    List::call(job, this->fn_, std::as_const(*this->state_), tick);
  }
};

/// The items of a contiguous range, by index.
template <class Range>
class Items {
  static_assert(std::ranges::contiguous_range<Range> && std::ranges::borrowed_range<Range>,
                "A system's items are a Pool or a contiguous range in the state. Pass a pointer to a member, "
                "or a lambda that takes the state and returns a reference or a std::span.");

 public:
  using Item = std::remove_reference_t<std::ranges::range_reference_t<Range>>;

  Items() = default;
  explicit Items(Range range) : items_(std::ranges::data(range), std::ranges::size(range)) {}

  [[nodiscard]] std::size_t size() const noexcept { return items_.size(); }
  [[nodiscard]] std::span<const std::byte> bytes() const noexcept { return std::as_bytes(items_); }
  [[nodiscard]] bool has(std::size_t /*i*/) const noexcept { return true; }
  [[nodiscard]] std::size_t key(std::size_t i) const noexcept { return i; }
  Item& operator[](std::size_t i) const noexcept { return items_[i]; }

  void copy(std::size_t begin, std::size_t end, std::byte* to) const noexcept {
    std::memcpy(to, &items_[begin], (end - begin) * sizeof(Item));
  }
  void assign(std::size_t begin, std::size_t end, const std::byte* from) const noexcept {
    std::memcpy(static_cast<void*>(&items_[begin]), from, (end - begin) * sizeof(Item));
  }

 private:
  std::span<Item> items_;
};

struct PoolSlots {
  /// The items of a pool, by slot.
  template <class T>
  class Of {
   public:
    using Item = T;

    Of() = default;
    explicit Of(const Pool<T>& pool) noexcept : pool_(&pool) {}

    [[nodiscard]] std::size_t size() const noexcept { return pool_->used_; }
    [[nodiscard]] std::span<const std::byte> bytes() const noexcept {
      return std::as_bytes(std::span{pool_, 1});
    }
    [[nodiscard]] bool has(std::size_t i) const noexcept { return pool_->slots_[i].generation != 0; }
    [[nodiscard]] Handle<T> key(std::size_t i) const noexcept { return {pool_->slots_[i].generation, i}; }
    T& operator[](std::size_t i) const noexcept { return pool_->slots_[i].object; }

    void copy(std::size_t begin, std::size_t end, std::byte* to) const noexcept {
      for (std::size_t i = begin; i < end; ++i, to += sizeof(T))
        if (has(i)) std::memcpy(to, &(*this)[i], sizeof(T));
    }
    void assign(std::size_t begin, std::size_t end, const std::byte* from) const noexcept {
      for (std::size_t i = begin; i < end; ++i, from += sizeof(T))
        if (has(i)) std::memcpy(static_cast<void*>(&(*this)[i]), from, sizeof(T));
    }

   private:
    const Pool<T>* pool_ = nullptr;
  };
};

template <class T>
class Items<Pool<T>&> : public PoolSlots::Of<T> {
  using PoolSlots::Of<T>::Of;
};

/// Called for each item. If it `updates`, it works on copies that later replace the items.
template <class State, class Select, class Fn, bool updates>
class RangeSystem final : public TypedSystem<State, Fn> {
  using List = typename TypedSystem<State, Fn>::List;
  using Range = Items<std::invoke_result_t<const Select&, State&>>;
  using Item = std::conditional_t<updates, typename Range::Item, const typename Range::Item>;
  using Key = decltype(Range{}.key(0));

  static constexpr bool keyed = List::template fits<const Fn&, const State&, const Key&, Item&, Tick&>;
  static_assert(
      keyed || List::template fits<const Fn&, const State&, Item&, Tick&>,
      "Stage::add_each takes a function void(const State&, const Item&, takt::Tick&, "
      "takt::ActionBuffer<...>&), and add_update one with Item&. An index, or for a Pool a Handle, may "
      "precede the item. The state is const to both: push an action to change it.");
  static_assert(
      !updates || (Bufferable<Item> && !std::is_const_v<Item>),
      "Stage::add_update copies the items, so they must be writable, trivially copyable and aligned "
      "to at most 64 bytes. For others, use add_each and push actions.");
  static_assert(!updates || std::is_same_v<Parameter<Fn, keyed ? 2 : 1>, Item&>,
                "Stage::add_update needs a function that takes the item as Item&, or its changes are lost.");

 public:
  RangeSystem(State& state, Select select, Fn fn) : TypedSystem<State, Fn>(state, fn), select_(select) {}

 private:
  Extent measure() override {
    range_ = Range{std::invoke(select_, *this->state_)};
    return {range_.size(), updates ? range_.bytes() : std::span<const std::byte>{}};
  }

  void work(Job& job) const override {
    // Locals, since a store to a buffer could be to any member for all that the compiler knows.
    const State& state = *this->state_;
    const Fn fn = this->fn_;
    const Range range = range_;
    const Ticks ticks = job.ticks;
    const std::size_t begin = job.begin;
    const std::size_t end = job.end;
    const auto call = [&](std::size_t i, Item& item) {
      Tick tick = ticks.of_item(i);
      if constexpr (keyed) {
        const Key key = range.key(i);
        List::call(job, fn, state, key, item, tick);
      } else {
        List::call(job, fn, state, item, tick);
      }
    };

    // A lambda is inlined, so a small item passes through registers on its way to the copy. Any other is
    // copied in bulk and changed in place, since reading it whole just after its update would stall.
    constexpr bool in_passing =
        updates && std::is_empty_v<Fn> && sizeof(Item) <= 32 && std::is_trivially_copy_constructible_v<Item>;
    std::byte* const copies = updates ? job.items.extend((end - begin) * sizeof(Item)) : nullptr;
    if constexpr (updates && !in_passing) range.copy(begin, end, copies);

    for (std::size_t i = begin; i < end; ++i) {
      if (!range.has(i)) continue;
      if constexpr (in_passing) {
        Item item = range[i];
        call(i, item);
        ::new (copies + ((i - begin) * sizeof(Item))) Item(item);
      } else {
        call(i, updates ? reinterpret_cast<Item*>(copies)[i - begin] : range[i]);
      }
    }
  }

  void write_back([[maybe_unused]] const Job& job) const noexcept override {
    if constexpr (updates) range_.assign(job.begin, job.end, job.items.data());
  }

  Select select_;
  Range range_;  // valid during a run
};

}  // namespace takt::detail
