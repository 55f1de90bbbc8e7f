#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "takt/delivery.hpp"
#include "takt/detail/replay/runs.hpp"

namespace takt {
namespace detail {
class Keyframes;

/// Fails unless `frame` is from `first` to `last`.
void check_frame(const char* call, std::int64_t frame, std::int64_t first, std::int64_t last);

}  // namespace detail

/// The inputs and inbox results that entered a world, frame by frame. An input that repeats takes no memory,
/// and a `takt::Input` only a few bytes for each field that has changed.
template <class In>
class InputLog {
  static_assert(std::copyable<In> && std::equality_comparable<In>,
                "A frame's input must be a value that can be copied and compared. Give it an operator==.");

 public:
  /// The first input is that of frame `start + 1`.
  explicit InputLog(std::int64_t start = 0) : start_(start), last_(start) {}

  [[nodiscard]] std::int64_t first_frame() const noexcept { return start_; }
  [[nodiscard]] std::int64_t last_frame() const noexcept { return last_; }

  /// These two take a frame after `first_frame()`, up to `last_frame()`. Any other is an `Error`.
  /// The first gives a `const In&`, but a `takt::Input` by value.
  [[nodiscard]] decltype(auto) input(std::int64_t frame) const {
    detail::check_frame("input()", frame, start_ + 1, last_);
    return runs_.at(frame);
  }
  [[nodiscard]] Deliveries deliveries(std::int64_t frame) const {
    detail::check_frame("deliveries()", frame, start_ + 1, last_);
    const auto found = deliveries_.find(frame);
    return found == deliveries_.end() ? Deliveries{} : Deliveries{found->second};
  }

  /// Adds one frame.
  void push(const In& input, Deliveries deliveries = {}) {
    runs_.add(last_ + 1, input);
    ++last_;
    if (deliveries.empty()) return;
    deliveries_[last_].assign(deliveries.begin(), deliveries.end());
    delivered_bytes_ += size_of(deliveries);
  }

  /// Adds `count` frames with the last frame's input and no deliveries.
  void repeat(std::uint32_t count) {
    detail::check_frame("repeat()", last_, start_ + 1, last_);
    last_ += count;
  }

  /// Adds the frames of `other` that follow `last_frame()`, up to `until`. `other` must have all of them.
  void append(const InputLog& other, std::int64_t until) {
    if (until <= last_) return;
    detail::check_frame("append()", last_ + 1, other.start_ + 1, other.last_);
    detail::check_frame("append()", until, other.start_ + 1, other.last_);
    for (std::int64_t next = last_ + 1; next <= until;) next = runs_.add_some(other.runs_, next, until);
    for (auto each = other.deliveries_.upper_bound(last_), end = other.deliveries_.upper_bound(until);
         each != end; ++each)
      delivered_bytes_ += size_of(deliveries_.insert(*each).first->second);
    last_ = until;
  }

  /// Drops the frames after `frame`.
  void truncate(std::int64_t frame) noexcept {
    last_ = std::clamp(frame, start_, last_);
    runs_.truncate(last_);
    for (auto each = deliveries_.upper_bound(last_); each != deliveries_.end();
         each = deliveries_.erase(each))
      delivered_bytes_ -= size_of(each->second);
  }

  /// In bytes, without any heap memory that an `In` owns.
  [[nodiscard]] std::size_t memory() const noexcept { return memory_of_inputs() + delivered_bytes_; }

  bool operator==(const InputLog& other) const {
    if (start_ != other.start_ || last_ != other.last_) return false;
    for (std::int64_t next = start_ + 1; next <= last_;
         next = std::min(runs_.end_of(next), other.runs_.end_of(next)))
      if (!(runs_.at(next) == other.runs_.at(next))) return false;
    return deliveries_ == other.deliveries_;
  }

 private:
  template <class>
  friend class History;
  friend detail::Keyframes;

  [[nodiscard]] std::size_t memory_of_inputs() const noexcept { return runs_.memory(); }

  static std::size_t size_of(Deliveries deliveries) noexcept {
    std::size_t size = 0;
    for (const Delivery& delivery : deliveries) size += sizeof(Delivery) + delivery.bytes.size();
    return size;
  }

  std::int64_t start_;
  std::int64_t last_;
  detail::Runs<In> runs_;
  std::map<std::int64_t, std::vector<Delivery>> deliveries_;
  std::size_t delivered_bytes_ = 0;
};

}  // namespace takt
