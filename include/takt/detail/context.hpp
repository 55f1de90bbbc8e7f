#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

#include "takt/detail/list.hpp"

namespace takt {
class Scope;
}

namespace takt::detail {

struct Runtime;
struct ScopeNode;
struct TaskRecord;

/// Says on whose behalf this thread runs, for as long as it lives. The innermost gives the current scope.
struct Context {
  explicit Context(ScopeNode& entered, const void* building = nullptr) noexcept;
  explicit Context(TaskRecord& acting) noexcept;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  Runtime* runtime;
  ScopeNode* scope;  // counts only while there is no task
  TaskRecord* task = nullptr;
  const void* object = nullptr;  // under construction
  bool bookkeeping = false;      // see `Bookkeeping`
  Context* outer;
};

/// The current scope. Without one, fails with a message about `user`.
ScopeNode& current_node(std::string_view user);

/// The scope's inner state. Fails if its world is gone.
ScopeNode& node_of(Scope& scope);
Runtime& runtime_of(ScopeNode& scope) noexcept;

/// Fails, with a message about `action`, while parallel systems read the world.
void check_thawed(const Runtime& runtime, const char* action);

void* allocate(Runtime& runtime, std::size_t size, std::size_t alignment);

/// Also ends the watches on the block.
void deallocate(Runtime& runtime, void* block, std::size_t size, std::size_t alignment) noexcept;

/// Ends the watches that read these bytes or belong to something within them.
void end_watches(Runtime& runtime, const void* begin, std::size_t size) noexcept;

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
