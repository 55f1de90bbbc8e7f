#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include "takt/detail/base/list.hpp"
#include "takt/detail/tasks/context.hpp"

namespace takt::detail {

/// Something in the arena whose owner does not know its type.
class Object : public Link<Object> {
 public:
  virtual void destroy(Runtime& runtime) noexcept = 0;

 protected:
  ~Object() = default;
};

/// Owns an `Object`. Each spawned lambda has a type of its own, and a `std::unique_ptr` for each would be
/// most of the time that a game takes to compile.
template <class T = Object>
class Owned {
 public:
  Owned() = default;
  Owned(T* object, Runtime& runtime) noexcept : object_(object), runtime_(&runtime) {}
  Owned(Owned&& other) noexcept : object_(other.release()), runtime_(other.runtime_) {}
  template <class Derived>
  Owned(Owned<Derived>&& other) noexcept : object_(other.release()), runtime_(other.runtime_) {}
  Owned& operator=(Owned&& other) noexcept {
    T* next = other.release();
    reset();
    object_ = next;
    runtime_ = other.runtime_;
    return *this;
  }
  ~Owned() { reset(); }

  void reset() noexcept {
    if (object_) release()->destroy(*runtime_);
  }
  T* release() noexcept {
    T* object = object_;
    object_ = nullptr;
    return object;
  }

  [[nodiscard]] T* get() const noexcept { return object_; }
  T& operator*() const noexcept { return *object_; }
  T* operator->() const noexcept { return object_; }
  explicit operator bool() const noexcept { return object_ != nullptr; }

 private:
  template <class>
  friend class Owned;

  T* object_ = nullptr;
  Runtime* runtime_ = nullptr;
};

/// A block for an object that is being constructed, with its scope as the current one. Unless `keep` is
/// called, it is freed again.
class NewBlock {
 public:
  NewBlock(ScopeNode& scope, std::size_t size, std::size_t alignment, const char* label)
      : block_(allocate(runtime_of(scope), size, alignment)),
        size_(size),
        alignment_(alignment),
        context_(scope, label, block_) {}
  NewBlock(const NewBlock&) = delete;
  NewBlock& operator=(const NewBlock&) = delete;
  ~NewBlock() {
    if (block_) deallocate(*context_.runtime, block_, size_, alignment_);
  }

  [[nodiscard]] void* block() const noexcept { return block_; }
  Runtime& keep() noexcept {
    block_ = nullptr;
    return *context_.runtime;
  }

 private:
  void* block_;
  std::size_t size_;
  std::size_t alignment_;
  Context context_;
};

template <class T>
class Box final : public Object {
 public:
  /// Constructs a `T` in the arena, with `scope` as the current scope.
  template <class... Args>
  static Owned<Box> make(ScopeNode& scope, Args&&... args) {
    NewBlock place{scope, sizeof(Box), alignof(Box), label_of<T>()};
    Box* box = ::new (place.block()) Box(std::forward<Args>(args)...);
    return {box, place.keep()};
  }

  void destroy(Runtime& runtime) noexcept override {
    this->~Box();
    deallocate(runtime, this, sizeof(Box), alignof(Box));
  }

  T value;

 private:
  // In place, with parentheses where they work. A helper that returned the value could build a small one
  // elsewhere, and what its constructor watches would dangle.
  template <class... Args>
    requires std::is_constructible_v<T, Args...>
  explicit Box(Args&&... args) : value(std::forward<Args>(args)...) {}
  template <class... Args>
  explicit Box(Args&&... args) : value{std::forward<Args>(args)...} {}
  ~Box() = default;
};

}  // namespace takt::detail
