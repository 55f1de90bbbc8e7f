#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <limits>
#include <vector>

#include "takt/input.hpp"

namespace takt::detail {

inline constexpr std::int64_t open_end = std::numeric_limits<std::int64_t>::max();

/// Values by the first frame for which each holds.
template <class Value>
class Runs {
 public:
  /// For these two, some run must begin at or before `frame`.
  [[nodiscard]] const Value& at(std::int64_t frame) const { return std::prev(after(frame))->value; }
  /// The first frame of the next run.
  [[nodiscard]] std::int64_t end_of(std::int64_t frame) const {
    return after(frame) == runs_.end() ? open_end : after(frame)->first;
  }

  /// `first` is later than any before. A value equal to the last adds nothing.
  void add(std::int64_t first, const Value& value) {
    if (runs_.empty() || !(runs_.back().value == value)) runs_.push_back({first, value});
  }

  /// Adds some of what `other` has from `first` to `last`, and gives the frame that follows that.
  std::int64_t add_some(const Runs& other, std::int64_t first, std::int64_t /*last*/) {
    add(first, other.at(first));
    return other.end_of(first);
  }

  /// Drops the runs that begin after `frame`.
  void truncate(std::int64_t frame) noexcept {
    while (!runs_.empty() && runs_.back().first > frame) runs_.pop_back();
  }

  [[nodiscard]] std::size_t memory() const noexcept { return runs_.size() * sizeof(Run); }

 private:
  struct Run {
    std::int64_t first;
    Value value;
  };

  [[nodiscard]] auto after(std::int64_t frame) const {
    return std::ranges::upper_bound(runs_, frame, {}, &Run::first);
  }

  std::deque<Run> runs_;
};

/// What the next packed run is a difference from.
struct LastRun {
  Input input{};
  std::uint64_t mask = 0;
};

/// The same, packed as in a replay's file, so that a moving stick takes five bytes a frame.
template <>
class Runs<Input> {
 public:
  [[nodiscard]] Input at(std::int64_t frame) const { return find(frame).last.input; }
  [[nodiscard]] std::int64_t end_of(std::int64_t frame) const { return find(frame).end; }
  void add(std::int64_t first, const Input& value);
  std::int64_t add_some(const Runs& other, std::int64_t first, std::int64_t last);
  void truncate(std::int64_t frame) noexcept;
  [[nodiscard]] std::size_t memory() const noexcept {
    return bytes_.size() + (blocks_.size() * sizeof(Block));
  }

 private:
  static constexpr std::size_t block_size = 32;  // runs, of which a read unpacks half

  /// It starts from an input of zeros, so it can be read and copied by itself.
  struct Block {
    std::int64_t first;
    std::size_t offset;
  };

  struct Found {
    LastRun last{};
    std::int64_t first = 0;
    std::int64_t end = open_end;
    std::size_t offset = 0;  // of the run's bytes
    std::size_t place = 0;   // in its block
  };

  [[nodiscard]] std::vector<Block>::const_iterator block_of(std::int64_t frame) const noexcept;
  [[nodiscard]] Found find(std::int64_t frame) const noexcept;
  void close(std::int64_t end);

  std::vector<std::byte> bytes_;
  std::vector<Block> blocks_;
  LastRun packed_;
  std::size_t in_block_ = 0;
  // The newest run has no length yet.
  std::int64_t open_first_ = open_end;
  Input open_;
};

}  // namespace takt::detail
