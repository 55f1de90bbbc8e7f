#include "memory/heap_blocks.hpp"

#include <algorithm>
#include <limits>
#include <memory>
#include <new>

#include "base/exceptions.hpp"
#include "takt/detail/tasks/running.hpp"

namespace takt::detail {

void* HeapBlocks::allocate(std::size_t size, std::size_t alignment) {
  const std::size_t padding = std::max<std::size_t>(alignment, 64);
  static_assert(sizeof(Header) <= 64);
  if (size > (std::numeric_limits<std::size_t>::max() / 2) - padding) raise(std::bad_alloc{});
  const Bookkeeping bookkeeping;
  auto* start = static_cast<std::byte*>(::operator new(padding + size, std::align_val_t{padding}));
  auto* header = ::new (start + padding - sizeof(Header)) Header;
  header->size = size;
  header->padding = padding;
  blocks_.push(*header);
  return header->items();
}

void HeapBlocks::deallocate(void* items, Held* held) noexcept {
  Header* header = static_cast<Header*>(items) - 1;
  if (!header->handed_over) return release(header);
  if (held) held->drop(items);
}

void HeapBlocks::release(Header* header) noexcept {
  const std::size_t padding = header->padding;
  std::byte* start = header->items() - padding;
  std::destroy_at(header);
  ::operator delete(start, std::align_val_t{padding});
}

void HeapBlocks::hand_over(Held& held) {
  const Bookkeeping bookkeeping;
  while (Header* header = blocks_.pop()) {
    header->handed_over = true;
    held.add(header->items(), {std::shared_ptr<Header>{header, release}, {header->items(), header->size}});
  }
}

}  // namespace takt::detail
