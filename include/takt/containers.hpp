#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "takt/detail/memory/source.hpp"
#include "takt/detail/tasks/context.hpp"

namespace takt {
namespace detail {

template <class T, class A>
inline constexpr bool takes_allocator = std::uses_allocator_v<T, A>;
template <class First, class Second, class A>
inline constexpr bool takes_allocator<std::pair<First, Second>, A> =
    // NOLINTNEXTLINE(misc-redundant-expression): the two types may be the same
    takes_allocator<std::remove_cv_t<First>, A> || takes_allocator<std::remove_cv_t<Second>, A>;

}  // namespace detail

/// A standard allocator that takes memory from a world's arena, so that its container rewinds. It honours any
/// alignment, and passes itself on to elements that are containers.
///
/// A container that is made or copied outside a world's code, as in `draw` or your main loop, uses the
/// ordinary heap unless you pass it a world. If you move such a container into a world, it rewinds from then
/// on. But if its items have a destructor, or if it came from another world, the next snapshot is an `Error`.
template <class T>
class Allocator {
 public:
  using value_type = T;
  using propagate_on_container_swap = std::true_type;

  /// Uses the current scope's world. Outside `make` and tasks there is none, and it uses the heap.
  Allocator() = default;

  /// Uses the given `World`, or the world of the given `Scope`. If the container itself is stored outside the
  /// world, `World::restore` refuses any snapshot from before its memory was allocated, as it would dangle.
  template <class Place>
    requires std::convertible_to<Place&, Scope&>
  Allocator(Place& place) : source_(detail::runtime_of(detail::node_of(place))) {}

  template <class U>
  Allocator(const Allocator<U>& other) noexcept : source_(other.source_) {}

  [[nodiscard]] T* allocate(std::size_t count) {
    const std::size_t size = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer
    return static_cast<T*>(source_.allocate(count, size, alignof(T), std::is_trivially_destructible_v<T>));
  }
  void deallocate(T* items, std::size_t count) noexcept {
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    source_.deallocate(static_cast<void*>(items), count * sizeof(T), alignof(T));
  }

  template <class U, class... Args>
  void construct(U* place, Args&&... args) {
    if constexpr (!std::is_trivially_destructible_v<U>) source_.note_nested();
    // Some libraries, such as EnTT, pass the allocator on themselves. And libc++ 18 cannot pass it into a
    // pair within a pair, so it is not asked to where no part would take it.
    if constexpr (detail::takes_allocator<std::remove_cv_t<U>, Allocator> &&
                  (!std::uses_allocator_v<U, Allocator> ||
                   std::is_constructible_v<U, Args..., const Allocator&> ||
                   std::is_constructible_v<U, std::allocator_arg_t, const Allocator&, Args...>)) {
      std::uninitialized_construct_using_allocator(place, *this, std::forward<Args>(args)...);
    } else {
      std::construct_at(place, std::forward<Args>(args)...);
    }
  }

  /// A copy belongs to the current world or, with none, to the heap.
  [[nodiscard]] Allocator select_on_container_copy_construction() const noexcept { return {}; }

  template <class U>
  bool operator==(const Allocator<U>& other) const noexcept {
    return source_ == other.source_;
  }

 private:
  template <class>
  friend class Allocator;

  detail::SourceRef source_;
};

template <class T>
using vector = std::vector<T, Allocator<T>>;
using string = std::basic_string<char, std::char_traits<char>, Allocator<char>>;

/// Joins the two kinds of string, as in `name + ": " + std::to_string(score)`.
template <std::same_as<string> Ours, std::same_as<std::string> Theirs>
[[nodiscard]] string operator+(const Ours& left, const Theirs& right) {
  return std::move(string{left}.append(right));
}
template <std::same_as<std::string> Theirs, std::same_as<string> Ours>
[[nodiscard]] string operator+(const Theirs& left, const Ours& right) {
  return std::move(string{left}.append(right));
}

/// Compares them.
template <std::same_as<string> Ours, std::same_as<std::string> Theirs>
[[nodiscard]] bool operator==(const Ours& left, const Theirs& right) noexcept {
  return std::string_view{left} == std::string_view{right};
}
template <std::same_as<string> Ours, std::same_as<std::string> Theirs>
[[nodiscard]] auto operator<=>(const Ours& left, const Theirs& right) noexcept {
  return std::string_view{left} <=> std::string_view{right};
}

}  // namespace takt

// A partial specialisation, so that a program's own, or a newer standard library's, goes before it.
template <std::same_as<takt::string> String>
struct std::hash<String> {
  std::size_t operator()(const String& text) const noexcept { return std::hash<std::string_view>{}(text); }
};
