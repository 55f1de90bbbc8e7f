#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "takt/delivery.hpp"

// The ways that the explorer has played form a tree, whose root is the start of the search.

namespace takt::detail::explorer {

/// The words of a `Move`. A seat's is a bit for each action; most others are two 16-bit numbers.
/// A stepper has only the first, which is the number of its input.
namespace channel {
inline constexpr std::size_t seats = 4, left_stick = 4, right_stick = 5, triggers = 6, pointer = 7,
                             motion = 8, wheel = 9, text = 10, count = 11;
}

/// One frame's input in little memory. All zeros does nothing.
using Move = std::array<std::uint32_t, channel::count>;

constexpr std::uint32_t pair_of(int x, int y) noexcept {
  return static_cast<std::uint16_t>(x) | (std::uint32_t{static_cast<std::uint16_t>(y)} << 16U);
}
constexpr std::int16_t x_of(std::uint32_t pair) noexcept { return static_cast<std::int16_t>(pair); }
constexpr std::int16_t y_of(std::uint32_t pair) noexcept { return static_cast<std::int16_t>(pair >> 16U); }

/// All that enters a world in one frame.
struct Tick {
  Move move{};
  std::shared_ptr<const std::vector<Delivery>> arrived{};

  [[nodiscard]] Deliveries deliveries() const noexcept { return arrived ? *arrived : Deliveries{}; }
  bool operator==(const Tick&) const = default;
};

using Path = std::vector<Tick>;

class Stretch;

/// A state of the game, named by the way there. It fits every world of the search.
struct Spot {
  std::shared_ptr<const Stretch> stretch{};  // null at the start
  std::size_t depth = 0;                     // in frames from the start

  /// The spot on the way here that has this depth.
  [[nodiscard]] Spot back_at(std::size_t earlier) const;
  [[nodiscard]] Move last_move() const;
  [[nodiscard]] Path path() const;
};

/// Frames that were played in one go. It only grows, and other threads see it only once it is whole.
class Stretch {
 public:
  /// It counts its memory in `bytes`, which must outlive it.
  Stretch(Spot from, std::atomic<std::size_t>& bytes);
  Stretch(const Stretch&) = delete;
  Stretch& operator=(const Stretch&) = delete;
  ~Stretch();

  void add(const Tick& tick);

  [[nodiscard]] const Spot& from() const noexcept { return from_; }
  [[nodiscard]] std::size_t end() const noexcept { return runs_.empty() ? from_.depth : runs_.back().end; }
  /// The tick that leads on from this depth.
  [[nodiscard]] const Tick& after(std::size_t depth) const noexcept;

 private:
  struct Run {
    Tick tick;
    std::size_t end;
  };

  void count(std::size_t more) noexcept;

  Spot from_;
  std::vector<Run> runs_;
  std::atomic<std::size_t>& bytes_;
  std::size_t own_bytes_ = 0;
};

}  // namespace takt::detail::explorer
