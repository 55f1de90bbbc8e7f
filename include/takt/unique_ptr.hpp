#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "takt/detail/memory/any_object.hpp"

namespace takt {

template <class T>
class unique_ptr;

// Hidden from argument-dependent lookup, so that an unqualified call of the standard function stays one.
namespace detail::qualified_only {

/// Constructs a `T` in the current world. Outside `make` and tasks it uses the heap, as a container does.
template <class T, class... Args>
[[nodiscard]] unique_ptr<T> make_unique(Args&&... args);

}  // namespace detail::qualified_only
using namespace detail::qualified_only;

/// Owns an object from `takt::make_unique`, in memory that rewinds. It remembers the object's real type, so a
/// pointer to a base destroys it correctly even without a virtual destructor. It has no `release()`.
template <class T>
class unique_ptr {
  static_assert(!std::is_array_v<T>, "For an array, use takt::vector.");

 public:
  using element_type = T;

  unique_ptr() = default;
  unique_ptr(std::nullptr_t) {}
  unique_ptr(unique_ptr&& other) noexcept
      : pointer_(std::exchange(other.pointer_, nullptr)), owned_(std::move(other.owned_)) {}
  template <class Derived>
    requires std::convertible_to<Derived*, T*>
  unique_ptr(unique_ptr<Derived>&& other) noexcept
      : pointer_(std::exchange(other.pointer_, nullptr)), owned_(std::move(other.owned_)) {}
  ~unique_ptr() = default;

  unique_ptr& operator=(unique_ptr&& other) noexcept {
    pointer_ = std::exchange(other.pointer_, nullptr);
    owned_ = std::move(other.owned_);
    return *this;
  }

  void reset() noexcept { *this = nullptr; }
  void swap(unique_ptr& other) noexcept { std::swap(*this, other); }

  [[nodiscard]] T* get() const noexcept { return pointer_; }
  T& operator*() const noexcept { return *pointer_; }
  T* operator->() const noexcept { return pointer_; }
  explicit operator bool() const noexcept { return pointer_ != nullptr; }
  bool operator==(const unique_ptr& other) const noexcept { return pointer_ == other.pointer_; }
  bool operator==(std::nullptr_t) const noexcept { return pointer_ == nullptr; }

 private:
  template <class>
  friend class unique_ptr;
  template <class U, class... Args>
  friend unique_ptr<U> detail::qualified_only::make_unique(Args&&... args);

  T* pointer_ = nullptr;
  detail::AnyObject owned_;
};

template <class T, class... Args>
unique_ptr<T> detail::qualified_only::make_unique(Args&&... args) {
  unique_ptr<T> made;
  made.pointer_ = made.owned_.template emplace<std::remove_cv_t<T>>(std::forward<Args>(args)...);
  return made;
}

}  // namespace takt
