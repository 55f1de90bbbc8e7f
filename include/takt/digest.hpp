#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

#include "takt/detail/base/mix.hpp"
#include "takt/error.hpp"
#include "takt/math.hpp"
#include "takt/pool.hpp"

namespace takt {

/// Hashes many values into one number, which is the same on every platform. Watch a digest to make the
/// world's checksum cover your whole game:
///
///     takt::watch("digest", [&] { return takt::Digest{}.add(hero.position, hero.name, scores).value(); });
///
/// Every bit of each value counts, and so does their order. Later releases give the same numbers.
class Digest {
 public:
  /// Takes numbers, enums, text, a `Vec2`, `Rect`, `Color`, `Handle` or duration; a `Signal`, `Sum` or
  /// `Smooth` of these; and ranges, tuples, variants and optionals of them. Add a struct's fields one by one.
  template <class... Values>
  Digest& add(const Values&... values) {
    (add_one(values), ...);
    return *this;
  }

  [[nodiscard]] std::uint64_t value() const noexcept { return sum_; }
  bool operator==(const Digest&) const = default;

 private:
  void add_bits(std::uint64_t bits) noexcept { sum_ = detail::mixed(sum_, bits); }

  void add_text(std::string_view text) noexcept {
    add_bits(text.size());
    for (; !text.empty(); text.remove_prefix(text.size() < 8 ? text.size() : 8)) {
      std::uint64_t bits = 0;
      for (const char letter : text.substr(0, 8)) bits = (bits << 8U) | static_cast<unsigned char>(letter);
      add_bits(bits);
    }
  }

  template <class T>
  void add_one(const Handle<T>& handle) {
    add(handle.generation_, handle.index_);
  }
  template <class... Kinds>
  void add_one(const std::variant<Kinds...>& choice) {
    std::visit([&](const auto& value) { add(choice.index(), value); }, choice);
  }
  void add_one(std::monostate /*nothing*/) noexcept {}
  void add_one(Vec2 point) { add(point.x, point.y); }
  void add_one(const Rect& area) { add(area.x, area.y, area.width, area.height); }

  template <class T>
  void add_one(const T& value) {
    if constexpr (std::same_as<T, char>) {  // signed on some processors only
      add_bits(static_cast<unsigned char>(value));
    } else if constexpr (std::is_enum_v<T>) {
      add_one(static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::integral<T> && sizeof(T) <= 8) {
      add_bits(static_cast<std::uint64_t>(value));
    } else if constexpr (std::same_as<T, float> || std::same_as<T, double>) {
      add_bits(detail::bits_of(static_cast<double>(value)));
    } else if constexpr (std::convertible_to<const T&, std::string_view>) {
      add_text(value);
    } else if constexpr (requires { value.has_value() && sizeof(*value); }) {
      value.has_value() ? add(true, *value) : add(false);
    } else if constexpr (std::ranges::input_range<const T>) {
      std::size_t count = 0;
      for (const std::ranges::range_value_t<const T>& item : value) add_one(item), ++count;
      add_bits(count);
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      std::apply([&](const auto&... parts) { add(parts...); }, value);
    } else if constexpr (requires { typename T::period; }) {
      add_one(value.count());
    } else if constexpr (requires { add(value.red, value.green, value.blue, value.alpha); }) {
      add(value.red, value.green, value.blue, value.alpha);
    } else if constexpr (requires { value.get(); }) {
      add_one(value.get());
    } else {
      static_assert(
          detail::never<T>,
          "A Digest cannot tell this type's value. Add a struct's fields one by one, and for a pointer "
          "what it points to: addresses differ from run to run.");
    }
  }

  std::uint64_t sum_ = 0;
};

}  // namespace takt
