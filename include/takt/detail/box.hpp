#pragma once

#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "takt/detail/context.hpp"
#include "takt/detail/list.hpp"

namespace takt::detail {

/// Something in the arena whose owner does not know its type.
class Object : public Link<Object> {
 public:
  virtual void destroy(Runtime& runtime) noexcept = 0;

 protected:
  ~Object() = default;
};

struct ObjectDeleter {
  Runtime* runtime = nullptr;
  void operator()(Object* object) const noexcept { object->destroy(*runtime); }
};

template <class T = Object>
using Owned = std::unique_ptr<T, ObjectDeleter>;

template <class T>
class Box final : public Object {
 public:
  /// Constructs a `T` in the arena, with `scope` as the current scope.
  template <class... Args>
  static Owned<Box> make(ScopeNode& scope, Args&&... args) {
    Runtime& runtime = runtime_of(scope);
    auto free = [&](void* block) { deallocate(runtime, block, sizeof(Box), alignof(Box)); };
    std::unique_ptr<void, decltype(free)> block{allocate(runtime, sizeof(Box), alignof(Box)), free};
    const Context context{scope, block.get()};
    Owned<Box> box{::new (block.get()) Box(std::forward<Args>(args)...), {&runtime}};
    static_cast<void>(block.release());
    return box;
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
