#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "takt/detail/context.hpp"

namespace takt {
namespace detail {

Runtime& runtime_for_container();
Runtime& runtime_for_copy(Runtime& original) noexcept;
void* allocate_items(Runtime& runtime, std::size_t count, std::size_t size, std::size_t alignment);
void deallocate_items(Runtime& runtime, void* items, std::size_t bytes, std::size_t alignment) noexcept;

}  // namespace detail

/// A standard allocator whose memory is a world's, and so rewinds with it. It honours any alignment, and
/// passes itself on to elements that are containers. A container kept across a restore must itself lie in
/// the arena.
template <class T>
class Allocator {
 public:
  using value_type = T;

  /// Uses the current scope's world. Outside `make` and tasks there is none, which is an `Error`.
  Allocator() : runtime_(&detail::runtime_for_container()) {}

  /// Uses the given `World`, or that of the given `Scope`.
  template <class Place>
    requires std::convertible_to<Place&, Scope&>
  Allocator(Place& place) : runtime_(&detail::runtime_of(detail::node_of(place))) {}

  template <class U>
  Allocator(const Allocator<U>& other) noexcept : runtime_(other.runtime_) {}

  [[nodiscard]] T* allocate(std::size_t count) {
    return static_cast<T*>(detail::allocate_items(*runtime_, count, item_size, alignof(T)));
  }
  void deallocate(T* items, std::size_t count) noexcept {
    detail::deallocate_items(*runtime_, static_cast<void*>(items), count * item_size, alignof(T));
  }

  template <class U, class... Args>
  void construct(U* place, Args&&... args) {
    std::uninitialized_construct_using_allocator(place, *this, std::forward<Args>(args)...);
  }

  /// A copy belongs to the current world, if there is one.
  [[nodiscard]] Allocator select_on_container_copy_construction() const noexcept {
    Allocator copy = *this;
    copy.runtime_ = &detail::runtime_for_copy(*runtime_);
    return copy;
  }

  template <class U>
  bool operator==(const Allocator<U>& other) const noexcept {
    return runtime_ == other.runtime_;
  }

 private:
  template <class>
  friend class Allocator;

  static constexpr std::size_t item_size =
      sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer
  detail::Runtime* runtime_;
};

template <class T>
using vector = std::vector<T, Allocator<T>>;
using string = std::basic_string<char, std::char_traits<char>, Allocator<char>>;

}  // namespace takt
