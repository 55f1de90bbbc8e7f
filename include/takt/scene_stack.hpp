#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

#include "takt/detail/scenes/scene_base.hpp"
#include "takt/rules.hpp"
#include "takt/waits.hpp"

namespace takt {
namespace detail {

template <class S>
concept AnyScene = std::derived_from<S, SceneBase>;

/// Only a reference parameter takes this: for one by value the two conversions are ambiguous.
template <class T>
struct OnlyAsReference {
  operator T&() const;
  operator std::remove_const_t<T>&&() const = delete;
};

/// Whether the argument at `place` is a variable that the scene's constructor takes by reference.
template <class S, std::size_t place, class Indices, class... Args>
inline constexpr bool binds = false;
template <class S, std::size_t place, std::size_t... index, class... Args>
inline constexpr bool binds<S, place, std::index_sequence<index...>, Args...> =
    ((index == place && std::is_lvalue_reference_v<Args> &&
      std::is_same_v<std::remove_cvref_t<Args>, std::unwrap_ref_decay_t<Args>>) ||
     ...) &&
    std::is_constructible_v<
        S, std::conditional_t<index == place, OnlyAsReference<std::remove_reference_t<Args>>, Args>...>;

template <class Arg>
inline constexpr bool copied_before =
    !std::is_lvalue_reference_v<Arg> || std::is_copy_constructible_v<std::decay_t<Arg>>;

template <bool by_reference, class Arg>
decltype(auto) bound_if(Arg&& argument) noexcept {
  if constexpr (by_reference) {
    return std::ref(argument);
  } else {
    return std::forward<Arg>(argument);
  }
}

}  // namespace detail

/// A reference to a game's stack of scenes, of which only the top one runs. An empty stack ends the game.
///
/// A switch takes effect after this frame. The first one asked for in a frame wins; a later one does nothing
/// and gives false. The arguments are copied for the scene's constructor, so pass a reference with
/// `std::ref`. The forms with a name take it from the game's `SceneList`, and an unknown name is an `Error`.
template <class Shared>
class SceneStack {
  using Removes = detail::Director::Removes;

 public:
  explicit SceneStack(detail::Director& director) noexcept : director_(&director) {}

  /// Covers the top scene with a new one.
  template <detail::AnyScene S, class... Args>
  bool push(Args&&... args) const {
    return open<S>(Removes::none, nullptr, std::forward<Args>(args)...);
  }
  bool push(std::string_view name) const { return open(Removes::none, name); }

  /// Puts a new scene in the place of the top one.
  template <detail::AnyScene S, class... Args>
  bool replace(Args&&... args) const {
    return open<S>(Removes::top, nullptr, std::forward<Args>(args)...);
  }
  bool replace(std::string_view name) const { return open(Removes::top, name); }

  /// Puts a new scene in the place of all, as for "quit to menu".
  template <detail::AnyScene S, class... Args>
  bool reset(Args&&... args) const {
    return open<S>(Removes::all, nullptr, std::forward<Args>(args)...);
  }
  bool reset(std::string_view name) const { return open(Removes::all, name); }

  bool pop() const { return director_->request(Removes::top); }
  bool clear() const { return director_->request(Removes::all); }

  /// Pushes a scene, waits until it has left, and gives its result, which is empty if it was removed without
  /// one. If another switch wins this frame, it tries again in the next. The calling scene is paused
  /// meanwhile, and so are its timers. If this task is cancelled, the pushed scene leaves.
  /// Where the scene's constructor takes a reference, a variable is not copied, as with `spawn`.
  template <detail::AnyScene S, class... Args>
  [[nodiscard]] Task<std::optional<detail::NonVoid<typename S::ResultType>>> ask(Args&&... args) const {
    return ask_with<S>(std::index_sequence_for<Args...>{}, std::forward<Args>(args)...);
  }

  [[nodiscard]] std::size_t size() const noexcept { return director_->size(); }

 private:
  template <class S, class... Args>
  bool open(Removes removes, detail::Asker* asker, Args&&... args) const {
    static_assert(std::same_as<typename S::SharedState, Shared> ||
                      std::same_as<typename S::SharedState, std::monostate>,
                  "This scene shares another type of state than the one that opens it. Derive both from "
                  "takt::Scene<Shared> with the same Shared. A takt::Scene<> can be opened by any.");
    return director_->request(
        removes, detail::recipe_for<S>(director_->services.root, std::forward<Args>(args)...), asker);
  }
  bool open(Removes removes, std::string_view name) const {
    return director_->request(removes, director_->recipe_named(name));
  }

  template <class S, std::size_t... index, class... Args>
  auto ask_with(std::index_sequence<index...> /*all*/, Args&&... args) const {
    using Indices = std::index_sequence<index...>;
    if constexpr (!(detail::binds<S, index, Indices, Args...> || ...)) {
      return await_result<S>(*this, std::forward<Args>(args)...);
    } else {
      if constexpr (std::is_constructible_v<S, std::unwrap_ref_decay_t<Args>...> &&
                    (detail::copied_before<Args> && ...)) {
        if (detail::rules_before(Rules::version_3))
          return await_result<S>(*this, std::forward<Args>(args)...);
      }
      return await_result<S>(
          *this, detail::bound_if<detail::binds<S, index, Indices, Args...>>(std::forward<Args>(args))...);
    }
  }

  template <class S, class... Args, class Result = detail::NonVoid<typename S::ResultType>>
  static Task<std::optional<Result>> await_result(SceneStack stack, Args... args) {
    detail::Answer<Result> answer;
    while (stack.director_->switching()) co_await next_frame();
    stack.open<S>(Removes::none, &answer, std::move(args)...);
    while (answer.linked()) co_await next_frame();
    co_return std::move(answer.value);
  }

  detail::Director* director_;
};

}  // namespace takt
