#pragma once

#include <cstddef>
#include <cstdint>
#include <source_location>
#include <string_view>

namespace takt {
class Scope;
}

namespace takt::detail {

class Owner;
struct Runtime;
struct ScopeNode;
struct TaskRecord;

/// Says on whose behalf this thread runs, for as long as it lives. The innermost gives the current scope.
/// What a context names is in use: its owners are not destroyed meanwhile.
struct Context {
  explicit Context(ScopeNode& entered) noexcept;
  /// `doing` names the code in messages about its memory.
  Context(ScopeNode& entered, const char* doing, const void* building = nullptr,
          Owner* in_pool = nullptr) noexcept;
  explicit Context(TaskRecord& acting) noexcept;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  Runtime* runtime;
  ScopeNode* scope;  // counts only while there is no task
  TaskRecord* task = nullptr;
  const void* object = nullptr;  // under construction
  Owner* pool = nullptr;         // whose object is being constructed or destroyed
  const char* label = nullptr;
  std::int32_t ordinary_blocks = 0;  // that its logic has allocated, less those that it has freed
  std::uint16_t outside = 0;         // how many of `Outside` and `Bookkeeping` live
  bool saw_new = false;              // some ordinary block was asked for through Takt's `operator new`
  bool called = false;               // it lies in the library, which has called the game's code from there
  Context* outer;
};

/// A label that names a type.
template <class T>
const char* label_of() noexcept {
  return std::source_location::current().function_name();
}

/// Names the object under construction within the present context, if there is one.
class Building {
 public:
  explicit Building(const void* object) noexcept;
  Building(const Building&) = delete;
  Building& operator=(const Building&) = delete;
  ~Building();

 private:
  Context* context_;
  const void* outer_;
};

/// Keeps an owner in use, as a context does, but leaves the current scope as it is. What had to wait for it
/// is destroyed when it ends.
class Pin {
 public:
  Pin(Runtime& runtime, Owner& owner);
  Pin(const Pin&) = delete;
  Pin& operator=(const Pin&) = delete;
  ~Pin();

 private:
  friend class InUse;

  Runtime& runtime_;
  Owner& owner_;
  const Pin* outer_;
};

/// The current scope. Without one, fails with a message about `user`.
ScopeNode& current_node(std::string_view user);

/// The scope's inner state. Fails if its world is gone.
ScopeNode& node_of(Scope& scope);
Runtime& runtime_of(ScopeNode& scope) noexcept;

/// Fails, with a message about `action`, while parallel systems read the world.
void check_writable(const Runtime& runtime, const char* action);

/// Also true while its destructors run.
bool running_task_is_cancelled() noexcept;

/// Enters a pool in the ownership tree, below the task or object that is constructing it.
void place_in_tree(Runtime& runtime, Owner& owner);

void* allocate(Runtime& runtime, std::size_t size, std::size_t alignment);

/// Also ends the watches on the block.
void deallocate(Runtime& runtime, void* block, std::size_t size, std::size_t alignment) noexcept;

/// Ends the watches that read these bytes or belong to something within them.
void end_watches(Runtime& runtime, const void* begin, std::size_t size) noexcept;

}  // namespace takt::detail
