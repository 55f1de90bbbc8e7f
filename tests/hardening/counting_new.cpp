#include <cstdlib>
#include <new>

#include "takt/own_heap.hpp"

std::size_t heap_allocations = 0;

void* operator new(std::size_t size) {
  ++heap_allocations;
  if (void* block = takt::try_new(size)) return block;
  if (void* block = std::malloc(size + 1)) return block;
  throw std::bad_alloc{};
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(size + 1); }
[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (!takt::try_delete(block)) std::free(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
