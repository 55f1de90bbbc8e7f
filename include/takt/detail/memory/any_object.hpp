#pragma once

#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "takt/defer.hpp"
#include "takt/detail/memory/source.hpp"
#include "takt/detail/tasks/context.hpp"

namespace takt::detail {

/// Owns one object of any type, or none, in the memory that a Takt container in its place would have.
class AnyObject {
 public:
  AnyObject() = default;
  AnyObject(AnyObject&& other) noexcept
      : source_(std::move(other.source_)),
        object_(std::exchange(other.object_, nullptr)),
        destroy_(other.destroy_) {}

  // The old object goes last, since it may own `other`.
  AnyObject& operator=(AnyObject&& other) noexcept {
    if (this == &other) return *this;
    const AnyObject old{std::move(*this)};
    source_ = std::move(other.source_);
    object_ = std::exchange(other.object_, nullptr);
    destroy_ = other.destroy_;
    return *this;
  }

  ~AnyObject() {
    if (object_) destroy_(source_, object_);
  }

  /// Constructs with parentheses where they work, and otherwise with braces. The old object goes afterwards.
  template <class T, class... Args>
  T* emplace(Args&&... args) {
    void* block = source_.allocate(1, sizeof(T), alignof(T), std::is_trivially_destructible_v<T>);
    T* object = nullptr;
    const auto undo = defer([&] {
      if (!object) source_.deallocate(block, sizeof(T), alignof(T));
    });
    if constexpr (const Building building{block}; std::is_constructible_v<T, Args...>) {
      object = ::new (block) T(std::forward<Args>(args)...);
    } else {
      object = ::new (block) T{std::forward<Args>(args)...};
    }
    const Destroy destroy_old = std::exchange(destroy_, destroy<T>);
    if (void* old = std::exchange(object_, block)) destroy_old(source_, old);
    return object;
  }

  [[nodiscard]] void* get() const noexcept { return object_; }

 private:
  using Destroy = void (*)(const SourceRef& source, void* object) noexcept;

  template <class T>
  static void destroy(const SourceRef& source, void* object) noexcept {
    std::destroy_at(static_cast<T*>(object));
    source.deallocate(object, sizeof(T), alignof(T));
  }

  SourceRef source_;
  void* object_ = nullptr;
  Destroy destroy_ = nullptr;
};

}  // namespace takt::detail
