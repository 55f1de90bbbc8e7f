#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

namespace takt::detail {

/// Values by the first frame for which each holds. All but the newest lie in blocks that never change, and
/// that copies share. So hours of them are copied within a frame, and another thread may read the copy.
template <class Value>
class Runs {
 public:
  struct Run {
    std::int64_t first;
    Value value;
    bool operator==(const Run&) const = default;
  };

  [[nodiscard]] std::size_t size() const noexcept { return size_; }

  /// Some run must begin at or before `frame`.
  [[nodiscard]] const Value& at(std::int64_t frame) const {
    if (!open_.empty() && open_.front().first <= frame) return find(open_.begin(), open_.end(), frame).value;
    const Block& block = *std::prev(std::ranges::upper_bound(blocks_, frame, {}, &Block::first));
    return find(block.begin(), block.end(), frame).value;
  }

  /// `first` is later than any before. A value equal to the last adds nothing.
  void add(std::int64_t first, const Value& value) {
    const bool empty = open_.empty() && blocks_.empty();
    if (!empty && (open_.empty() ? *std::prev(blocks_.back().end()) : open_.back()).value == value) return;
    open_.push_back({first, value});
    ++size_;
    if (open_.size() == block_size) close();
  }

  /// Adds the values that `other` has for the frames `first` to `last`.
  void append(const Runs& other, std::int64_t first, std::int64_t last) {
    const auto wanted = [&](const Run& run) { return run.first > first && run.first <= last; };
    const auto copy = [&](const Run& run) {
      if (wanted(run)) add(run.first, run.value);
    };
    add(first, other.at(first));
    for (const Block& block : other.blocks_) {
      const Run& newest = *std::prev(block.end());
      if (wanted(*block.begin()) && wanted(newest)) {
        close();
        blocks_.push_back(block);
        size_ += block.count;
      } else if (newest.first > first && block.first <= last) {
        std::for_each(block.begin(), block.end(), copy);
      }
    }
    std::ranges::for_each(other.open_, copy);
  }

  /// Drops the runs that begin after `frame`.
  void truncate(std::int64_t frame) noexcept {
    for (; !open_.empty() && open_.back().first > frame; --size_) open_.pop_back();
    for (; !blocks_.empty() && std::prev(blocks_.back().end())->first > frame; --size_)
      if (--blocks_.back().count == 0) blocks_.pop_back();
  }

  bool operator==(const Runs& other) const {
    return std::ranges::equal(all(), other.all(), [](const Run* a, const Run* b) { return *a == *b; });
  }

 private:
  using List = std::deque<Run>;  // which moves none of them as it grows
  using Iterator = typename List::const_iterator;

  static constexpr std::size_t block_size = 256;

  struct Block {
    std::int64_t first;
    std::size_t count;  // of those in use, which is never 0
    std::shared_ptr<const List> runs;

    [[nodiscard]] Iterator begin() const noexcept { return runs->begin(); }
    [[nodiscard]] Iterator end() const noexcept { return begin() + static_cast<std::ptrdiff_t>(count); }
  };

  static const Run& find(const Iterator& begin, const Iterator& end, std::int64_t frame) {
    return *std::prev(
        std::upper_bound(begin, end, frame, [](std::int64_t at, const Run& run) { return at < run.first; }));
  }

  void close() {
    if (open_.empty()) return;
    blocks_.push_back({open_.front().first, open_.size(), std::make_shared<const List>(std::move(open_))});
    open_.clear();
  }

  [[nodiscard]] std::vector<const Run*> all() const {
    std::vector<const Run*> runs;
    for (const Block& block : blocks_)
      for (const Run& run : block) runs.push_back(&run);
    for (const Run& run : open_) runs.push_back(&run);
    return runs;
  }

  std::vector<Block> blocks_;
  List open_;
  std::size_t size_ = 0;
};

}  // namespace takt::detail
