#include "memory/held.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "takt/detail/tasks/running.hpp"

namespace takt::detail {

HeldSet& Held::unshared() {
  if (set_.use_count() != 1) set_ = set_ ? std::make_shared<HeldSet>(*set_) : std::make_shared<HeldSet>();
  return *set_;
}

void Held::add(const void* address, HeldSet::Item item) {
  const Bookkeeping bookkeeping;
  saved_size_ += item.changing.size();
  unshared().items.emplace(address, std::move(item));
}

void Held::drop(const void* address) {
  const Bookkeeping bookkeeping;
  const auto node = unshared().items.extract(address);
  assert(node && "only what is held is dropped");
  saved_size_ -= node.mapped().changing.size();
}

std::shared_ptr<const HeldSet> Held::save(std::byte*& bytes) const noexcept {
  if (saved_size_ > 0)
    for (const auto& [address, item] : set_->items) bytes = std::ranges::copy(item.changing, bytes).out;
  return set_;
}

void Held::load(const std::shared_ptr<const HeldSet>& set, const std::byte*& bytes) noexcept {
  set_ = std::const_pointer_cast<HeldSet>(set);  // it is copied before a change, while a snapshot has it
  saved_size_ = 0;
  if (!set_) return;
  for (const auto& [address, item] : set_->items) {
    std::copy_n(bytes + saved_size_, item.changing.size(), item.changing.begin());
    saved_size_ += item.changing.size();
  }
  bytes += saved_size_;
}

}  // namespace takt::detail
