#pragma once

namespace takt::detail {

/// While one lives, a `History` or a network session refuses to bring back pointers to heap memory which has
/// changed since. It is part of takt::guard, and sees nothing that is allocated while a `HeapGuard` lives.
class HeapWatch {
 public:
  HeapWatch();
  HeapWatch(const HeapWatch&) = delete;
  HeapWatch& operator=(const HeapWatch&) = delete;
  ~HeapWatch();
};

}  // namespace takt::detail
