#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "takt/error.hpp"

// Values as bytes that are the same on every platform, for all files and packets. An integer is a varint,
// zigzag if it is signed; a real is the varint of its bits; a text is its size and its bytes. `Packer` and
// `Unpacker` are called alike, so one function can name a record's fields for both.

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

  /// Little-endian, in `size` bytes.
  Packer& fixed(std::uint64_t value, unsigned size) {
    for (; size > 0; --size, value >>= 8U) bytes.push_back(static_cast<std::byte>(value & 0xffU));
    return *this;
  }

  /// A text or bytes, without the size.
  Packer& raw(const auto& contents) {
    const auto more = std::as_bytes(std::span{contents});
    bytes.insert(bytes.end(), more.begin(), more.end());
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
      for (; rest >= 0x80; rest >>= 7U) fixed(rest | 0x80U, 1);
      fixed(rest, 1);
    } else {
      put(field.size());
      raw(field);
    }
  }
};

class Unpacker {
 public:
  using Refuse = std::function<void(std::string_view cause)>;

  /// Bytes that do not fit the fields go to `refuse`. Unless that throws, all later fields read as zero.
  explicit Unpacker(std::span<const std::byte> bytes, Refuse refuse = {})
      : rest_(bytes), refuse_(std::move(refuse)) {}
  /// They are an `Error` with this text.
  Unpacker(std::span<const std::byte> bytes, const char* refusal)
      : Unpacker(bytes, [refusal](std::string_view) { fail(refusal); }) {}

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

  std::uint64_t fixed(unsigned size) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; const std::byte byte : raw(size))
      value |= std::to_integer<std::uint64_t>(byte) << std::exchange(shift, shift + 8);
    return value;
  }

  std::span<const std::byte> raw(std::size_t size) {
    if (!require(size <= rest_.size(), cut_short)) return {};
    return std::exchange(rest_, rest_.subspan(size)).first(size);
  }

  bool require(bool holds, std::string_view cause = "a number is out of range") {
    if (holds) return ok_;
    if (std::exchange(ok_, false) && refuse_) refuse_(cause);
    rest_ = {};
    return false;
  }

  [[nodiscard]] bool ok() const noexcept { return ok_; }
  [[nodiscard]] std::span<const std::byte> rest() const noexcept { return rest_; }

 private:
  static constexpr std::string_view cut_short = "a chunk is shorter than its contents";

  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; require(!rest_.empty(), cut_short); shift += 7) {
      const auto byte = std::to_integer<std::uint64_t>(rest_.front());
      rest_ = rest_.subspan(1);
      if (!require(shift < 63 || byte <= 1, "a number has more than 64 bits")) break;
      value |= (byte & 0x7fU) << shift;
      if (byte < 0x80) return value;
    }
    return 0;
  }

  template <class T, class Wide>
  T narrowed(Wide value) {
    return require(static_cast<Wide>(static_cast<T>(value)) == value) ? static_cast<T>(value) : T{};
  }

  template <class T>
  void take(T& field) {
    if constexpr (std::is_enum_v<T>) {
      // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the caller checks the range
      field = static_cast<T>(next<std::underlying_type_t<T>>());
    } else if constexpr (std::is_floating_point_v<T>) {
      field = std::bit_cast<T>(next<BitsOf<T>>());
    } else if constexpr (std::is_signed_v<T>) {
      const std::uint64_t code = varint();
      field = narrowed<T>(static_cast<std::int64_t>((code & 1U) ? ~(code >> 1U) : code >> 1U));
    } else if constexpr (std::is_unsigned_v<T>) {
      field = narrowed<T>(varint());
    } else {
      const std::span<const std::byte> contents = raw(next<std::size_t>());
      const auto* first = reinterpret_cast<const typename T::value_type*>(contents.data());
      field.assign(first, first + contents.size());
    }
  }

  std::span<const std::byte> rest_;
  Refuse refuse_;
  bool ok_ = true;
};

}  // namespace takt::detail
