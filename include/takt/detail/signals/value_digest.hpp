#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <ranges>
#include <span>
#include <tuple>
#include <type_traits>
#include <variant>

#include "takt/detail/memory/deep_copy.hpp"
#include "takt/digest.hpp"

// What a fingerprint sees of a signal's value. `Digest` refuses a type that it does not know, and this passes
// over it. It takes only what is alike on every target: no address, no padding and no order of a hash table.

namespace takt::detail {

/// What is told to the world outside, and which a checkpoint does not carry over.
template <class T>
inline constexpr bool is_effect = false;

template <class T>
concept Number = std::is_enum_v<T> || (std::is_arithmetic_v<T> && !std::is_same_v<T, long double>);

/// Stands for each number in a struct in turn, and reads it. An integer of 64 bits is none, since it cannot
/// be told from a `size_t`, which gives the struct another layout on some targets.
struct NextNumber {
  template <Number T>
    requires(std::is_same_v<T, double> ||
             (sizeof(T) <= 4 && !std::is_same_v<T, long> && !std::is_same_v<T, unsigned long>))
  operator T() const& {
    if (*offset + sizeof(T) <= bytes.size()) {
      std::conditional_t<std::is_floating_point_v<T>, T, std::uint32_t> number{};
      std::memcpy(&number, bytes.data() + *offset, sizeof(T));
      sum->add(number);
    }
    *offset += sizeof(T);
    return T{};
  }

  std::span<const std::byte> bytes;
  std::size_t* offset;
  Digest* sum;
};

#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"
#endif
template <class T, class... Numbers>
void add_plain_struct(Digest& sum, const T& value) {
  if constexpr (sizeof...(Numbers) < 24 && Takes<T, NextNumber, Numbers...>) {
    add_plain_struct<T, NextNumber, Numbers...>(sum, value);
  } else if constexpr (sizeof...(Numbers) > 0 && !Takes<T, AnyField, Numbers...>) {
    Digest read;
    std::size_t offset = 0;
    static_cast<void>(T{Numbers{std::as_bytes(std::span{std::addressof(value), 1}), &offset, &read}...});
    if (offset == sizeof(T)) sum.add(read.value());  // else it has padding
  }
}
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;
template <class T>
inline constexpr bool is_variant = false;
template <class... T>
inline constexpr bool is_variant<std::variant<T...>> = true;
template <class T>
inline constexpr bool is_tuple = false;
template <class... T>
inline constexpr bool is_tuple<std::tuple<T...>> = true;
template <class First, class Second>
inline constexpr bool is_tuple<std::pair<First, Second>> = true;

template <class T>
concept OwnsItems = std::ranges::forward_range<const T> &&
                    (requires { typename T::allocator_type; } || std::is_aggregate_v<T>) &&
                    !std::ranges::view<T> && requires { typename T::value_type; };

template <int depth = 0, class T>
void add_value(Digest& sum, const T& value) {
  if constexpr (depth > 4 || is_effect<T>) {
    return;
  } else if constexpr (Number<T> && sizeof(T) <= 8) {
    sum.add(value);
  } else if constexpr (is_optional<T>) {
    if (sum.add(value.has_value()); value) add_value<depth + 1>(sum, *value);
  } else if constexpr (is_variant<T>) {
    sum.add(static_cast<int>(value.index()));
    if (!value.valueless_by_exception())
      std::visit([&](const auto& each) { add_value<depth + 1>(sum, each); }, value);
  } else if constexpr (is_tuple<T>) {
    std::apply([&](const auto&... each) { (add_value<depth + 1>(sum, each), ...); }, value);
  } else if constexpr (OwnsItems<T>) {
    std::uint64_t all = 0;
    for (const typename T::value_type& item : value) {
      Digest one;
      // The order of a map or a set may be that of addresses.
      add_value<depth + 1>(one.add(requires { typename T::key_type; } ? 0 : all), item);
      all += one.value();
    }
    sum.add(all);
  } else if constexpr (requires {
                         typename T::period;
                         typename T::rep;
                         value.count();
                       }) {
    add_value<depth + 1>(sum, value.count());
  } else if constexpr (std::is_aggregate_v<T> && std::is_trivially_copyable_v<T> && !std::is_union_v<T>) {
    add_plain_struct(sum, value);
  }
}

template <class T>
std::uint64_t digest_of_value(const T& value) {
  Digest sum;
  add_value(sum.add(true), value);
  return sum.value();
}

}  // namespace takt::detail
