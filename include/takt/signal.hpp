#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "takt/containers.hpp"
#include "takt/detail/memory/incoming.hpp"
#include "takt/detail/signals/member.hpp"
#include "takt/detail/signals/value_digest.hpp"
#include "takt/pulse.hpp"

namespace takt {
namespace detail {

/// Logs a warning, once for each signal, if two tasks set different values in one phase.
class WriterCheck {
 public:
  void note(bool disagrees);

 private:
  std::uint64_t serial_ = 0;
  std::uint32_t index_ = 0;
  bool warned_ = false;
};

template <class T>
concept Ordered = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
class UntilSet;

/// The value that the signal will have once its writes so far have taken effect.
template <class T>
const T& last_written(const Signal<T>& signal) noexcept {
  return signal.next_ ? *signal.next_ : signal.value_;
}

}  // namespace detail

/// A value that tasks can wait on. A write takes effect when its phase ends, so all readers in a phase see
/// the same value.
template <class T>
class Signal final : public detail::Member {
  static_assert(std::equality_comparable<T>, "A Signal must tell a change: give its type an operator==.");

 public:
  /// Belongs to the current scope. Outside `make` and tasks there is none, which is an `Error`.
  Signal() : Member(nullptr), value_() {}
  Signal(T initial) : Member(nullptr), value_(std::move(initial)) {}
  /// Belongs to `scope`, which may be a `World`.
  explicit Signal(Scope& scope)
      : Member(&scope), value_(std::make_obj_using_allocator<T>(Allocator<T>{scope})) {}
  Signal(Scope& scope, T initial) : Member(&scope), value_(std::move(initial)) {}

  /// If it is set several times in a phase, the last value wins. Setting an equal value is not a change.
  void set(T value) {
    mark_busy();
#ifndef NDEBUG
    writers_.note(next_ && !(*next_ == value));
#endif
    next_.emplace(detail::take_in<T>(node(), value));
  }

  [[nodiscard]] const T& get() const noexcept { return value_; }

  /// The value at this point of the previous frame. It equals `get()` if nothing has changed since.
  [[nodiscard]] const T& previous() const noexcept { return previous_ && visible() ? *previous_ : value_; }

  [[nodiscard]] const Pulse& changed() const noexcept { return changed_; }

  /// The value became true or, for a number or an enum, greater.
  [[nodiscard]] const Pulse& rose() const noexcept
    requires detail::Ordered<T>
  {
    return rose_;
  }

  /// The value became false or, for a number or an enum, less.
  [[nodiscard]] const Pulse& fell() const noexcept
    requires detail::Ordered<T>
  {
    return fell_;
  }

 private:
  friend class detail::UntilSet<T>;
  friend const T& detail::last_written<T>(const Signal& signal) noexcept;

  bool end_phase(unsigned phase) noexcept override {
    const bool changes = next_ && !(*next_ == value_);
    if constexpr (detail::Ordered<T>) {
      rose_.latch(phase, changes && value_ < *next_);
      fell_.latch(phase, changes && *next_ < value_);
    }
    replaced_[phase].reset();
    if (changes) replaced_[phase].emplace(std::exchange(value_, std::move(*next_)));
    next_.reset();

    previous_ = nullptr;
    detail::for_each_phase_of_lap(phase, [&](unsigned each) {
      if (!previous_ && replaced_[each]) previous_ = &*replaced_[each];
    });
    return changed_.latch(phase, changes);
  }

  [[nodiscard]] Print print() const override {
    Print made{detail::digest_of_value(value_) + changed_.live_, detail::label_of<Signal>()};
    if constexpr (std::is_arithmetic_v<T>) made.number = static_cast<double>(value_);
    if constexpr (std::is_enum_v<T>)
      made.number = static_cast<double>(static_cast<std::underlying_type_t<T>>(value_));
    return made;
  }

  void reappear() noexcept override {
    for (Pulse* pulse : {&changed_, &rose_, &fell_}) pulse->reappear();
  }

  [[nodiscard]] detail::List<detail::Listener>& change_listeners() const noexcept {
    return changed_.listeners_;
  }

  T value_;
  std::optional<T> next_;
  std::array<std::optional<T>, detail::lap_length> replaced_;  // by each phase of the last lap
  const T* previous_ = nullptr;
  detail::WriterCheck writers_;
  Pulse changed_{scope(), this, detail::Awaited::Kind::change};
  Pulse rose_{scope(), this, detail::Awaited::Kind::rise};
  Pulse fell_{scope(), this, detail::Awaited::Kind::fall};
};

namespace detail {

template <class T>
class UntilSet final : public Wait {
 public:
  explicit UntilSet(const Signal<T>& signal) noexcept
      : signal_(&signal), listener_(signal.change_listeners()) {}

  Poll poll(Line& line) override {
    if (!listener_.linked()) return Poll::sleep;
    signal_->check_waiter();
    return listener_.done_if(static_cast<bool>(signal_->get()), line);
  }

  [[nodiscard]] Awaited describe(const Clock& /*clock*/, std::int64_t /*now*/) const noexcept override {
    return listener_.describe(Awaited::Kind::truth, signal_);
  }

 private:
  const Signal<T>* signal_;
  Listener listener_;
};

}  // namespace detail

/// Resumes at once if the signal's value is true, and otherwise when it is. Costs nothing while it waits.
template <class T>
  requires std::constructible_from<bool, const T&>
[[nodiscard]] detail::UntilSet<T> until(const Signal<T>& signal) noexcept {
  return detail::UntilSet<T>{signal};
}

/// The same as awaiting the pulse.
[[nodiscard]] inline detail::PulseWait until(const Pulse& pulse) noexcept { return detail::PulseWait{pulse}; }

}  // namespace takt
