#include <algorithm>
#include <new>

#include "takt/action_buffer.hpp"
#include "takt/detail/tasks/running.hpp"

namespace takt::detail {

Buffer::~Buffer() { ::operator delete(data_, std::align_val_t{cache_line}); }

void Buffer::grow(std::size_t needed) {
  const Bookkeeping not_the_games;
  const std::size_t capacity = std::max({needed, 2 * capacity_, 4 * cache_line});
  auto* data = static_cast<std::byte*>(::operator new(capacity, std::align_val_t{cache_line}));
  std::copy_n(data_, size_, data);
  ::operator delete(data_, std::align_val_t{cache_line});
  data_ = data;
  capacity_ = capacity;
}

}  // namespace takt::detail
