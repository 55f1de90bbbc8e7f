#pragma once

#include "takt/detail/running.hpp"

namespace takt {

/// Ordinary heap memory does not rewind, so a world that holds some would free it twice after a restore.
/// While a guard lives, every `World::snapshot` in the process looks for such memory, and refuses with an
/// `Error` that names the task.
///
/// It tracks the blocks that a world's code allocates with `new` from now on, and objects to one only while
/// the arena holds a pointer into it. Each snapshot then scans the whole arena, so use this only in tests and
/// development.
///
/// Link `takt::guard`, which replaces the global `operator new` and `operator delete`. With no guard alive
/// they test one flag and call `malloc` and `free`.
class HeapGuard {
 public:
  HeapGuard();
  HeapGuard(const HeapGuard&) = delete;
  HeapGuard& operator=(const HeapGuard&) = delete;
  ~HeapGuard();

  /// The guard ignores what a task allocates while one of these lives. Use it for memory that the world
  /// points to but does not own, such as a cache of assets. Do not keep it across a `co_await`.
  class Exempt {
    detail::Bookkeeping unseen_;
  };
};

}  // namespace takt
