#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "takt/error.hpp"
#include "takt/watch.hpp"

namespace takt {

/// A watched value on which two runs disagree. A side that has no such watch has no value.
struct Difference {
  std::string name;
  std::optional<Reading::Value> expected;
  std::optional<Reading::Value> actual;
};

/// The oldest watch that differs. It compares as the checksum does: 0.0 is not -0.0, and all NaNs are equal.
[[nodiscard]] std::optional<Difference> first_difference(std::span<const Reading> expected,
                                                         std::span<const Reading> actual);

/// Such as "ball.x is 3.5, and was 3.25".
[[nodiscard]] std::string to_string(const Difference& difference);

/// Two runs with the same input gave different results. They parted between `first_frame()` and
/// `last_frame()`.
class Divergence : public Error {
 public:
  Divergence(const std::string& message, std::int64_t first_frame, std::int64_t last_frame,
             std::optional<Difference> difference = {});

  [[nodiscard]] std::int64_t first_frame() const noexcept { return first_frame_; }
  [[nodiscard]] std::int64_t last_frame() const noexcept { return last_frame_; }

  /// Empty if the watches agree or, as in a replay, only checksums are known.
  [[nodiscard]] const std::optional<Difference>& difference() const noexcept { return difference_; }

 private:
  std::int64_t first_frame_;
  std::int64_t last_frame_;
  std::optional<Difference> difference_;
};

}  // namespace takt
