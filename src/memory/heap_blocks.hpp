#pragma once

#include <cstddef>

#include "memory/held.hpp"
#include "takt/detail/base/list.hpp"

namespace takt::detail {

/// The heap memory of one container that is outside any world.
class HeapBlocks {
 public:
  void* allocate(std::size_t size, std::size_t alignment);

  /// Frees a block of any container. `held` is that of the world which has taken the block over, if one has.
  static void deallocate(void* items, Held* held) noexcept;

  /// Gives the blocks to a world. They stay where they are, and rewind from now on.
  void hand_over(Held& held);

 private:
  /// It lies just before the items.
  struct Header : Link<Header> {
    std::size_t size = 0;
    std::size_t padding = 0;  // from the start of the allocation to the items; also its alignment
    bool handed_over = false;

    [[nodiscard]] std::byte* items() noexcept { return reinterpret_cast<std::byte*>(this + 1); }
  };

  static void release(Header* header) noexcept;

  List<Header> blocks_;
};

}  // namespace takt::detail
