#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <span>

namespace takt::detail {

/// What an arena points to outside itself, by address.
struct HeldSet {
  struct Item {
    std::shared_ptr<const void> owner;
    std::span<std::byte> changing;  // the part of it that snapshots must copy, if any
  };
  std::map<const void*, Item> items;
};

/// Keeps such things alive for as long as the world, or any of its snapshots, needs them. Snapshots share
/// the set until it changes.
class Held {
 public:
  void add(const void* address, HeldSet::Item item);
  void drop(const void* address);

  [[nodiscard]] const HeldSet* set() const noexcept { return set_.get(); }

  /// `save` writes `saved_size()` bytes. Both it and `load` move the pointer past them.
  [[nodiscard]] std::size_t saved_size() const noexcept { return saved_size_; }
  [[nodiscard]] std::shared_ptr<const HeldSet> save(std::byte*& bytes) const noexcept;
  void load(const std::shared_ptr<const HeldSet>& set, const std::byte*& bytes) noexcept;

 private:
  HeldSet& unshared();

  std::shared_ptr<HeldSet> set_;
  std::size_t saved_size_ = 0;
};

}  // namespace takt::detail
