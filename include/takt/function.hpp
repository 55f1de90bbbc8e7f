#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>

#include "takt/detail/memory/any_object.hpp"
#include "takt/error.hpp"

namespace takt {

template <class Signature>
class function;

/// As `std::function`, with the callable in memory that rewinds. Calling an empty one is an `Error`.
/// Moving it leaves the callable where it is, so a lambda that is a coroutine keeps its captures.
template <class Result, class... Args>
class function<Result(Args...)> {
  template <class Fn>
  static constexpr bool takes = std::conjunction_v<std::negation<std::is_same<std::decay_t<Fn>, function>>,
                                                   std::is_invocable_r<Result, std::decay_t<Fn>&, Args...>>;

 public:
  using result_type = Result;

  function() = default;
  function(std::nullptr_t) {}
  template <class Fn>
    requires takes<Fn>
  function(Fn&& fn) {  // NOLINT(bugprone-forwarding-reference-overload): `takes` leaves this class out
    *this = std::forward<Fn>(fn);
  }
  function(const function& other) { *this = other; }
  function(function&&) noexcept = default;
  ~function() = default;

  function& operator=(function&&) noexcept = default;
  function& operator=(const function& other) {
    if (!other) return *this = function{};
    if (this != &other) other.kind_->copy(*this, other.target_.get());
    return *this;
  }

  template <class Fn>
    requires takes<Fn>
  function& operator=(Fn&& fn) {
    using Target = std::decay_t<Fn>;
    static_assert(std::copy_constructible<Target>,
                  "A takt::function can be copied, so its callable must too.");
    if constexpr (std::is_scalar_v<std::remove_cvref_t<Fn>>)
      if (fn == nullptr) return *this = function{};
    target_.emplace<Target>(std::forward<Fn>(fn));
    kind_ = &kind_of<Target>;
    return *this;
  }

  Result operator()(Args... args) const {
    if (!*this) detail::fail("An empty takt::function was called. Give it a callable, or test it first.");
    return kind_->call(target_.get(), std::forward<Args>(args)...);
  }

  explicit operator bool() const noexcept { return target_.get() != nullptr; }
  bool operator==(std::nullptr_t) const noexcept { return !*this; }

 private:
  struct Kind {
    Result (*call)(void* target, Args&&... args);
    void (*copy)(function& to, const void* target);
  };

  template <class Target>
  static Result call(void* target, Args&&... args) {
    return static_cast<Result>(std::invoke(*static_cast<Target*>(target), std::forward<Args>(args)...));
  }
  template <class Target>
  static void copy(function& to, const void* target) {
    to = *static_cast<const Target*>(target);
  }
  template <class Target>
  static constexpr Kind kind_of{call<Target>, copy<Target>};

  detail::AnyObject target_;
  const Kind* kind_ = nullptr;
};

}  // namespace takt
