#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

#include "takt/detail/base/asan.hpp"
#include "takt/detail/tasks/context.hpp"

// Decides what `spawn` must keep alive so that a coroutine's parameters do not dangle.

namespace takt::detail {

struct Unknown {};
/// Stands for the object of a member function.
struct This {};

/// The parameter types of a callable: `Parameters` as `std::invoke` takes them, none if it is generic.
template <class Fn>
struct Signature {
  using Parameters = std::tuple<>;
};
template <class R, class... P, bool no_throw>
struct Signature<R (*)(P...) noexcept(no_throw)> {
  using Parameters = std::tuple<P...>;
};
template <class R, class C, class... P, bool no_throw>
struct Signature<R (C::*)(P...) noexcept(no_throw)> {
  using Parameters = std::tuple<This, P...>;
  using WithoutObject = std::tuple<P...>;
};
template <class R, class C, class... P, bool no_throw>
struct Signature<R (C::*)(P...) const noexcept(no_throw)> : Signature<R (C::*)(P...)> {};
template <class Fn>
  requires requires { typename Signature<decltype(&Fn::operator())>::WithoutObject; }
struct Signature<Fn> {
  using Parameters = typename Signature<decltype(&Fn::operator())>::WithoutObject;
};

template <class Fn, std::size_t index, class Parameters = typename Signature<Fn>::Parameters>
using Parameter =
    typename std::conditional_t<(index < std::tuple_size_v<Parameters>),
                                std::tuple_element<index, Parameters>, std::type_identity<Unknown>>::type;

/// True if a direct call would bind the parameter to a converted temporary, as "text" to a string reference.
/// A volatile reference binds to everything else.
template <class Param, class Arg>
concept Converts = std::is_reference_v<Param> && std::is_convertible_v<Arg, Param> &&
                   !std::is_convertible_v<Arg&, const volatile std::remove_reference_t<Param>&>;

/// True if the coroutine frame ends up with all that it needs of this argument.
template <class Param, class Arg>
concept PassesDirectly = (std::is_lvalue_reference_v<Arg> && !Converts<Param, Arg>) ||
                         std::is_same_v<Param, Arg> || (std::is_scalar_v<Param> && std::is_scalar_v<Arg>) ||
                         (std::is_same_v<Param, This> && std::is_pointer_v<Arg>);

/// One argument: a reference to an lvalue, or a temporary moved in.
template <class Param, class Arg>
class Argument {
 public:
  explicit Argument(Arg&& argument) : value_(std::forward<Arg>(argument)) {}
  Arg&& get() noexcept { return std::forward<Arg>(value_); }

 private:
  Arg value_;
};

template <class Param, class Arg>
  requires Converts<Param, Arg>
class Argument<Param, Arg> {
 public:
  explicit Argument(Arg&& argument)
      : source_(std::forward<Arg>(argument)), converted_(static_cast<Value>(std::forward<Arg>(source_))) {}
  Param get() noexcept { return static_cast<Param>(converted_); }

 private:
  using Value = std::remove_cvref_t<Param>;
  Arg source_;  // the converted value may be a view of it
  Value converted_;
};

/// Fails if the argument lies on the stack of the logic that is spawning, which unwinds before the task
/// starts.
void refuse_if_on_stack(const Context& spawning, std::size_t index, const volatile void* argument);

template <class Param, class Arg>
[[gnu::always_inline]] inline void check_reference(const Context& spawning, std::size_t index,
                                                   std::remove_reference_t<Arg>& argument) {
  if constexpr (std::is_lvalue_reference_v<Param> && std::is_lvalue_reference_v<Arg> &&
                !Converts<Param, Arg> && std::is_object_v<std::remove_reference_t<Arg>>) {
#ifndef TAKT_ASAN
    constexpr std::uintptr_t reach = std::uintptr_t{1} << 20U;
    if (reinterpret_cast<std::uintptr_t>(std::addressof(argument)) -
            reinterpret_cast<std::uintptr_t>(&spawning) + reach >
        2 * reach) [[likely]]
      return;
#endif
    refuse_if_on_stack(spawning, index, std::addressof(argument));
  }
}

template <class Fn, class Indices, class... Args>
class BoundCall;

/// A callable with its arguments, at an address that outlasts the coroutine.
template <class Fn, std::size_t... index, class... Args>
class BoundCall<Fn, std::index_sequence<index...>, Args...> {
 public:
  static constexpr bool needed =
      !(std::is_trivially_destructible_v<Fn> && (std::is_empty_v<Fn> || std::is_scalar_v<Fn>) &&
        (PassesDirectly<Parameter<Fn, index>, Args> && ...));

  [[gnu::always_inline]] static void check_references([[maybe_unused]] const Context& spawning,
                                                      std::remove_reference_t<Args>&... args) {
    (check_reference<Parameter<Fn, index>, Args>(spawning, index, args), ...);
  }

  explicit BoundCall(Fn fn, Args&&... args) : fn_(std::move(fn)), arguments_(std::forward<Args>(args)...) {}
  auto operator()() { return std::invoke(fn_, std::get<index>(arguments_).get()...); }

 private:
  Fn fn_;
  std::tuple<Argument<Parameter<Fn, index>, Args>...> arguments_;
};

}  // namespace takt::detail
