#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "takt/combinators.hpp"
#include "takt/detail/list.hpp"
#include "takt/detail/member.hpp"
#include "takt/task.hpp"
#include "takt/waits.hpp"

namespace takt {

/// Something that one behaviour at a time may control, such as an actor's legs.
/// No two behaviours have a turn in the same frame, and one is destroyed before the next starts.
class Exclusive final : detail::Member {
 public:
  /// Belongs to the current scope. Outside `make` and tasks there is none, which is an `Error`.
  Exclusive() : Member(nullptr) {}
  /// Belongs to `scope`, which may be a `World`.
  explicit Exclusive(Scope& scope) : Member(&scope) {}

  /// A task that waits for control, runs `behaviour`, and gives its result as a `std::optional`.
  ///
  /// A claim of higher priority takes over: at this task's next turn the behaviour is cancelled, and the
  /// result is empty. So it is when the `Exclusive` is destroyed. Other claims wait, and go by priority,
  /// then by age. A paused task keeps control if it has it, and otherwise is passed over.
  template <detail::Awaitable Behaviour>
  [[nodiscard]] auto claim(int priority, Behaviour&& behaviour) {
    return hold(Claim{*this, priority}, as_wait(std::forward<Behaviour>(behaviour)));
  }

  /// The priority of the behaviour in control, if there is one.
  [[nodiscard]] std::optional<int> priority() const noexcept;

 private:
  class Claim final : detail::Member, detail::Link<Claim> {
   public:
    Claim(Exclusive& exclusive, int priority);
    Claim(Claim&& other) noexcept;

    /// Call one of these in each turn: the first until it holds, then the second.
    bool try_start();
    bool must_stop();

   private:
    friend Exclusive;
    friend class detail::List<Claim, Claim>;
    bool end_phase(unsigned /*phase*/) noexcept override { return false; }
    [[nodiscard]] bool orphaned() const noexcept { return !Link<Claim>::linked(); }

    Exclusive* exclusive_;
    int priority_;
    enum class Stage : std::uint8_t { made, waiting, in_control } stage_ = Stage::made;
  };

  template <class W>
  static Task<std::optional<detail::ValueOf<W>>> hold(Claim claim, W behaviour) {
    while (!claim.try_start()) co_await next_frame();
    auto ended = co_await any(until([&claim] { return claim.must_stop(); }), std::move(behaviour));
    if (ended.index() == 0) co_return std::nullopt;
    co_return std::optional<detail::ValueOf<W>>{std::in_place, std::get<1>(std::move(ended))};
  }

  bool end_phase(unsigned /*phase*/) noexcept override { return false; }
  [[nodiscard]] const Claim* first_in_line() const noexcept;

  detail::List<Claim> claims_;
  std::int64_t used_in_ = -1;  // the latest world frame in which a behaviour had a turn
};

}  // namespace takt
