#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <ranges>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "takt/containers.hpp"
#include "takt/error.hpp"

namespace takt::detail {

[[noreturn]] void fail_to_unpack();

/// Turns a thread's result into bytes, and those into a value whose memory is the world's.
template <class T>
struct Codec {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::ranges::view<T>,
                "A result is recorded as bytes, so it must be a plain value with no pointers, a std::string, "
                "or a std::vector of these. Keep anything else in the host, and send its id.");
  using InWorld = T;

  static void pack(const T& value, std::vector<std::byte>& out) {
    out.resize(out.size() + sizeof(T));
    std::memcpy(out.data() + (out.size() - sizeof(T)), &value, sizeof(T));
  }

  static T unpack(std::span<const std::byte>& in) {
    if (in.size() < sizeof(T)) fail_to_unpack();
    std::array<std::byte, sizeof(T)> bytes{};
    std::memcpy(bytes.data(), in.data(), sizeof(T));
    in = in.subspan(sizeof(T));
    return std::bit_cast<T>(bytes);
  }
};

template <class Outside, class Inside>
struct ListCodec {
  using InWorld = Inside;
  using Item = Codec<typename Outside::value_type>;

  static void pack(const Outside& items, std::vector<std::byte>& out) {
    Codec<std::uint64_t>::pack(items.size(), out);
    for (const auto& item : items) Item::pack(item, out);
  }

  static Inside unpack(std::span<const std::byte>& in) {
    const std::uint64_t count = Codec<std::uint64_t>::unpack(in);
    if (count > in.size()) fail_to_unpack();
    Inside items;
    items.reserve(std::min(static_cast<std::size_t>(count), in.size() / sizeof(typename Inside::value_type)));
    for (std::uint64_t i = 0; i < count; ++i) items.push_back(Item::unpack(in));
    return items;
  }
};

template <>
struct Codec<std::string> : ListCodec<std::string, string> {};

template <class T>
struct Codec<std::vector<T>> : ListCodec<std::vector<T>, vector<typename Codec<T>::InWorld>> {};

}  // namespace takt::detail
