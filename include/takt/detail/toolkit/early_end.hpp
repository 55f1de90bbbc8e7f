#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>

namespace takt::detail {

inline constexpr std::size_t early_end_limit = 64;

/// Keeps the bytes for the rest of the running task's turn.
void leave_early_end(const void* variable, std::span<const std::byte> bytes);
/// False if none of this size were left.
bool take_early_end(const void* variable, std::span<std::byte> bytes) noexcept;

template <class T>
concept FitsEarlyEnd =
    std::is_trivially_copyable_v<T> && std::equality_comparable<T> && 2 * sizeof(T) <= early_end_limit;

/// What a tween that ends a part of a frame early tells the next tween of its variable.
template <class T>
struct EarlyEnd {
  T to;
  T reached;

  void leave(const void* variable) const { leave_early_end(variable, std::as_bytes(std::span{this, 1})); }

  static std::optional<EarlyEnd> take(const void* variable) noexcept {
    std::array<std::byte, sizeof(EarlyEnd)> bytes{};
    if (!take_early_end(variable, bytes)) return std::nullopt;
    return std::bit_cast<EarlyEnd>(bytes);
  }
};

}  // namespace takt::detail
