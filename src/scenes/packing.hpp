#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "takt/error.hpp"

// Values as bytes that are the same on every platform. An integer is a varint, zigzag if it is signed; a real
// is the varint of its bits; a text is its size and its bytes. `Packer` and `Unpacker` are called alike, so
// one function can name a record's fields for both.

namespace takt::detail {

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

inline std::string_view as_text(std::span<const std::byte> bytes) noexcept {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

class Packer {
 public:
  template <class... Fields>
  Packer& operator()(const Fields&... fields) {
    (put(fields), ...);
    return *this;
  }

  std::vector<std::byte> bytes;

 private:
  template <class T>
  void put(const T& field) {
    if constexpr (std::is_enum_v<T>) {
      put(static_cast<std::underlying_type_t<T>>(field));
    } else if constexpr (std::is_floating_point_v<T>) {
      put(std::bit_cast<BitsOf<T>>(field));
    } else if constexpr (std::is_signed_v<T>) {
      const std::uint64_t doubled = static_cast<std::uint64_t>(field) << 1U;
      put(field < 0 ? ~doubled : doubled);
    } else if constexpr (std::is_unsigned_v<T>) {
      std::uint64_t rest = field;
      for (; rest >= 0x80; rest >>= 7U) bytes.push_back(static_cast<std::byte>((rest & 0x7fU) | 0x80U));
      bytes.push_back(static_cast<std::byte>(rest));
    } else {
      put(field.size());
      const auto raw = std::as_bytes(std::span{field});
      bytes.insert(bytes.end(), raw.begin(), raw.end());
    }
  }
};

class Unpacker {
 public:
  /// Bytes that do not fit the fields are an `Error` with the text `refusal`.
  Unpacker(std::span<const std::byte> bytes, std::string refusal)
      : rest_(bytes), refusal_(std::move(refusal)) {}

  template <class... Fields>
  void operator()(Fields&... fields) {
    (take(fields), ...);
  }

  template <class T>
  T next() {
    T field{};
    take(field);
    return field;
  }

  void require(bool holds) const {
    if (!holds) fail(refusal_);
  }
  [[nodiscard]] std::span<const std::byte> rest() const noexcept { return rest_; }

 private:
  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      require(!rest_.empty());
      const auto byte = std::to_integer<std::uint64_t>(rest_.front());
      rest_ = rest_.subspan(1);
      require(shift < 63 || byte <= 1);
      value |= (byte & 0x7fU) << shift;
      if (byte < 0x80) return value;
    }
  }

  template <class T, class Wide>
  T narrowed(Wide value) const {
    require(static_cast<Wide>(static_cast<T>(value)) == value);
    return static_cast<T>(value);
  }

  template <class T>
  void take(T& field) {
    if constexpr (std::is_enum_v<T>) {
      field = static_cast<T>(next<std::underlying_type_t<T>>());
    } else if constexpr (std::is_floating_point_v<T>) {
      field = std::bit_cast<T>(next<BitsOf<T>>());
    } else if constexpr (std::is_signed_v<T>) {
      const std::uint64_t code = varint();
      field = narrowed<T>(static_cast<std::int64_t>((code & 1U) ? ~(code >> 1U) : code >> 1U));
    } else if constexpr (std::is_unsigned_v<T>) {
      field = narrowed<T>(varint());
    } else {
      const auto size = next<std::size_t>();
      require(size <= rest_.size());
      const auto* first = reinterpret_cast<const typename T::value_type*>(rest_.data());
      field.assign(first, first + size);
      rest_ = rest_.subspan(size);
    }
  }

  std::span<const std::byte> rest_;
  std::string refusal_;
};

}  // namespace takt::detail
