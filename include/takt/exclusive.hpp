#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "takt/combinators.hpp"
#include "takt/detail/base/heap.hpp"
#include "takt/detail/base/list.hpp"
#include "takt/detail/signals/member.hpp"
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
  ~Exclusive();

  /// A task that waits for control, runs `behaviour`, and gives its result as a `std::optional`.
  ///
  /// If a claim of higher priority arrives, or the `Exclusive` is destroyed, the behaviour is cancelled at
  /// this task's next turn, and the result is empty. Other claims wait: the highest priority goes first, and
  /// among equals the oldest. A paused task keeps control if it has it, and is passed over if it is waiting.
  template <detail::Awaitable Behaviour>
  [[nodiscard]] auto claim(int priority, Behaviour&& behaviour) {
    return hold(Claim{*this, priority}, as_wait(std::forward<Behaviour>(behaviour)));
  }

  /// The priority of the behaviour in control, if there is one.
  [[nodiscard]] std::optional<int> priority() const noexcept;

 private:
  class Claim final : detail::Member, public detail::HeapNode {
   public:
    Claim(Exclusive& exclusive, int priority);
    Claim(Claim&& other) noexcept;
    ~Claim();

    /// Done once it has control. From then on, ask `must_stop` in each turn.
    detail::Poll poll(detail::Line& line);
    bool must_stop();

    [[nodiscard]] bool goes_before(const Claim& other) const noexcept;

   private:
    friend Exclusive;
    bool end_phase(unsigned /*phase*/) noexcept override { return false; }
    void pause_changed() noexcept override;
    void leave_line() noexcept;
    [[nodiscard]] bool orphaned() const noexcept { return !listener_.linked(); }

    Exclusive* exclusive_;
    int priority_;
    std::uint64_t number_ = 0;  // in the order in which claims began to wait; 0 before that
    detail::Listener listener_;
  };

  class Control final : public detail::Wait {
   public:
    explicit Control(Claim& claim) noexcept : claim_(&claim) {}
    detail::Poll poll(detail::Line& line) override { return claim_->poll(line); }

   private:
    Claim* claim_;
  };

  template <class W>
  static Task<std::optional<detail::ValueOf<W>>> hold(Claim claim, W behaviour) {
    co_await Control{claim};
    auto ended = co_await any(until([&claim] { return claim.must_stop(); }), std::move(behaviour));
    if (ended.index() == 0) co_return std::nullopt;
    co_return std::optional<detail::ValueOf<W>>{std::in_place, std::get<1>(std::move(ended))};
  }

  bool end_phase(unsigned /*phase*/) noexcept override { return false; }

  detail::List<detail::Listener> claims_;
  detail::Heap<Claim> waiting_;  // without those that are paused
  const Claim* holder_ = nullptr;
  std::uint64_t last_number_ = 0;
  std::int64_t used_in_ = -1;  // the latest world frame in which a behaviour had a turn
};

}  // namespace takt
