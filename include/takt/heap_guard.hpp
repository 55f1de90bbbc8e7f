#pragma once

#include "takt/outside.hpp"

namespace takt {

/// Finds what a restore cannot see by itself. While a guard lives, `World::snapshot` refuses a world that
/// - keeps memory from a shared library's `malloc`, or any that logic got while the heap does not rewind;
/// - owns ordinary memory that was put into it from outside, or shares a `shared_ptr`'s count with the
/// outside;
/// - points to a block of logic's that something outside the world owns.
///
/// For the last two it now and then forks the process, and destroys the world in the copy, which can touch no
/// file. So use it only in tests and development. Link `takt::guard`. It finds nothing except on Linux.
class HeapGuard {
 public:
  HeapGuard();
  HeapGuard(const HeapGuard&) = delete;
  HeapGuard& operator=(const HeapGuard&) = delete;
  ~HeapGuard();

  /// Turn this off to find only the first kind, which costs next to nothing.
  bool forks = true;

  using Exempt = Outside;
};

}  // namespace takt
