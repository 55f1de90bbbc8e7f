#pragma once

#include <cstdint>
#include <source_location>
#include <string>

#include "takt/detail/tasks/context.hpp"

namespace takt::detail {

/// Whose code a thread runs. It is a plain value, and keeps nothing alive.
struct Running {
  Runtime* runtime = nullptr;  // null outside any world, and during `Bookkeeping`
  std::uint64_t serial = 0;    // 0 outside any task, as in a `make` between steps
  std::uint32_t index = 0;
  std::source_location spawned_at;
};

/// Neither allocates nor locks, so a replaced `operator new` may call it, on any thread.
Running running() noexcept;

/// The innermost context, unless that has stepped `Outside`. The same holds for it.
const Context* logic_context() noexcept;

/// It needs the world to be alive. The name of a task that has ended is empty.
std::string name_of(const Running& task);

/// The task's given name, or else its function's whole signature. Like `running()` it neither allocates nor
/// locks, so a signal handler may call it.
std::string_view raw_name_of(const Running& task) noexcept;

/// `Outside`, for Takt's own code. While it lives, `running()` names nobody.
class Bookkeeping {
 public:
  Bookkeeping() noexcept;
  Bookkeeping(const Bookkeeping&) = delete;
  Bookkeeping& operator=(const Bookkeeping&) = delete;
  ~Bookkeeping();

 private:
  Context* marked_;
};

}  // namespace takt::detail
