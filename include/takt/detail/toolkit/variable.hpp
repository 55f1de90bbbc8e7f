#pragma once

#include <type_traits>
#include <utility>

#include "takt/signal.hpp"

// One way to read and write a plain variable, a `Signal` and a `Smooth`.

namespace takt::detail {

template <class V>
concept Settable = requires(V& variable) { variable.set(variable.get()); };

template <class V>
const auto& value_of(V& variable) {
  if constexpr (Settable<V>) {
    return variable.get();
  } else {
    return variable;
  }
}

/// As `value_of`, but a `Signal` gives a write that has yet to take effect.
template <class V>
const auto& latest_of(V& variable) {
  if constexpr (requires { detail::last_written(variable); }) {
    return detail::last_written(variable);
  } else {
    return detail::value_of(variable);
  }
}

template <class V>
using ValueIn = std::remove_cvref_t<decltype(value_of(std::declval<V&>()))>;

template <class V>
void assign(V& variable, ValueIn<V> value) {
  if constexpr (Settable<V>) {
    variable.set(std::move(value));
  } else {
    variable = std::move(value);
  }
}

}  // namespace takt::detail
