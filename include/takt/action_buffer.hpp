#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <variant>

namespace takt {
namespace detail {

inline constexpr std::size_t cache_line = 64;

/// Heap bytes that one job fills and the stepping thread drains within a frame, so no snapshot holds them.
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  /// Room for `bytes` more. Earlier bytes may move.
  [[nodiscard]] std::byte* extend(std::size_t bytes) {
    if (bytes > capacity_ - size_) [[unlikely]]
      grow(size_ + bytes);
    size_ += bytes;
    return data_ + (size_ - bytes);
  }

  void clear() noexcept { size_ = 0; }
  [[nodiscard]] std::byte* data() const noexcept { return data_; }
  [[nodiscard]] std::size_t size() const noexcept { return size_; }

 private:
  void grow(std::size_t needed);

  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

template <class T>
concept Bufferable = std::is_trivially_copyable_v<T> && alignof(T) <= cache_line;

template <class... Kinds>
struct OneOf : std::type_identity<std::variant<Kinds...>> {};
template <class Kind>
struct OneOf<Kind> : std::type_identity<Kind> {};

template <class State, class List>
struct ActionList;

}  // namespace detail

/// Where a system puts the changes that it wants. Each of the `Kinds` is a plain struct with either
///
///     void apply(State&) const;
///
/// or, if it concerns an entity that may have been removed by the time the action is applied,
///
///     Entity* target(State&) const;  // null skips the action, and counts it in `Stage::skipped()`
///     void apply(State&, Entity&) const;
template <class... Kinds>
class ActionBuffer {
  static_assert(sizeof...(Kinds) > 0, "Name the kinds of action, as in ActionBuffer<Damage, Remove>.");
  static_assert((detail::Bufferable<Kinds> && ...),
                "An action is a plain value: trivially copyable, and aligned to at most 64 bytes. Have it "
                "hold a Handle, an index or an enum instead of a string or a container.");

 public:
  ActionBuffer(const ActionBuffer&) = delete;
  ActionBuffer& operator=(const ActionBuffer&) = delete;
  ~ActionBuffer() = default;

  /// One system's actions are applied in the order pushed, whatever their kinds.
  template <class Kind>
  void push(const Kind& action) {
    static_assert(
        (std::is_same_v<Kind, Kinds> || ...),
        "This system does not declare that kind of action. Add it to its ActionBuffer<...> parameter.");
    if constexpr (sizeof...(Kinds) == 1) {
      ::new (buffer_->extend(sizeof(Stored))) Stored(action);
    } else {
      ::new (buffer_->extend(sizeof(Stored))) Stored(std::in_place_type<Kind>, action);
    }
  }

 private:
  template <class, class>
  friend struct detail::ActionList;
  using Stored = typename detail::OneOf<Kinds...>::type;

  explicit ActionBuffer(detail::Buffer& buffer) noexcept : buffer_(&buffer) {}

  detail::Buffer* buffer_;
};

}  // namespace takt
