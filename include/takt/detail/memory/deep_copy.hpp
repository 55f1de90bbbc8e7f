#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

// `std::is_copy_constructible` says yes to a vector of `unique_ptr`s, and to a struct that has one, although
// the copy does not compile. This looks inside, and says no where it cannot see.

namespace takt::detail {

template <class T, int depth = 0>
constexpr bool copies_deeply();

template <class T, int depth>
struct CopiesParts : std::false_type {};
template <template <class...> class Of, class... Parts, int depth>
  requires std::is_same_v<Of<Parts...>, std::tuple<Parts...>> ||
           std::is_same_v<Of<Parts...>, std::variant<Parts...>>
struct CopiesParts<Of<Parts...>, depth> : std::bool_constant<(copies_deeply<Parts, depth>() && ...)> {};
template <class First, class Second, int depth>
struct CopiesParts<std::pair<First, Second>, depth> : CopiesParts<std::tuple<First, Second>, depth> {};
template <class T, int depth>
struct CopiesParts<std::optional<T>, depth> : CopiesParts<std::tuple<T>, depth> {};
template <class T, std::size_t size, int depth>
struct CopiesParts<std::array<T, size>, depth> : CopiesParts<std::tuple<T>, depth> {};
template <class Call, int depth>
struct CopiesParts<std::function<Call>, depth> : std::true_type {};

/// These two stand for a struct's fields: any, or one that copies deeply.
struct AnyField {
  template <class T>
  operator T() const&;
};
template <int depth>
struct CopiedField {
  template <class T>
    requires(copies_deeply<T, depth>())
  operator T() const&;
  template <class T>
  operator T() const& = delete;
};

template <class T, class Field, class... Rest>
concept Takes = requires { T{Rest{}..., Field{}}; };

template <class T, int depth, class... Fields>
constexpr bool copies_fields() {
  if constexpr (!Takes<T, AnyField, Fields...>) {
    return sizeof...(Fields) > 0;
  } else if constexpr (sizeof...(Fields) < 32 && Takes<T, CopiedField<depth>, Fields...>) {
    return copies_fields<T, depth, CopiedField<depth>, Fields...>();
  } else {
    return false;
  }
}

template <class T, int depth>
constexpr bool copies_deeply() {
  using Plain = std::remove_cv_t<T>;
  // NOLINTNEXTLINE(bugprone-branch-clone): the order of the questions keeps the compiler from asking too much
  if constexpr (depth > 6 || !std::is_copy_constructible_v<Plain>) {  // a tree has no end
    return false;
  } else if constexpr (std::is_trivially_destructible_v<Plain> || CopiesParts<Plain, depth + 1>::value) {
    return true;
  } else if constexpr (requires {
                         typename Plain::allocator_type::value_type;
                         typename Plain::value_type;
                       }) {
    return copies_deeply<typename Plain::value_type, depth + 1>();
  } else if constexpr (std::is_aggregate_v<Plain>) {
    return copies_fields<Plain, depth + 1>();
  } else {
    return false;
  }
}

}  // namespace takt::detail
