#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "graphics/glimpse.hpp"
#include "takt/world.hpp"

namespace takt::detail::explorer {

/// Makes numbers of what a game shows without a watch: the values of its signals, and for each sort of thing
/// that it draws, how many there are, where the first is, and so on. They then serve as watches.
class Senses {
 public:
  enum class Aspect : std::uint8_t { count, x, y, size, opacity, number, signal };
  static constexpr std::size_t aspects = 7;

  struct Sample {
    std::size_t source;  // a signal or a sort of thing, numbered in the order met
    Aspect aspect;
    double value;
  };

  /// It holds until the next call.
  std::span<const Sample> read(const World& world, std::span<const Glimpse> picture);

 private:
  struct Source {
    std::size_t times_seen = 0;
    // Of the present picture.
    std::size_t count = 0;
    Glimpse sum{};
  };

  /// Null once there are too many.
  Source* source_for(std::uint64_t key);
  void read_signals(const World& world);
  void read_picture(std::span<const Glimpse> picture);

  std::unordered_map<std::uint64_t, std::size_t> numbers_;
  std::vector<Source> sources_;
  std::vector<Sample> samples_;
  std::vector<std::pair<const char*, std::uint64_t>> signals_of_type_;
};

}  // namespace takt::detail::explorer
